package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.sql.Sql;
import java.util.Deque;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The temporary objects that a session made for itself. */
public final class TemporaryObjects {
  private static final String PREFIX = "SNOWTAG_TEMP_";

  private final QueryRunner runner;
  private final Deque<String> drops = new ConcurrentLinkedDeque<>();
  private @Nullable String stage;

  TemporaryObjects(QueryRunner runner) {
    this.runner = runner;
  }

  /**
   * A name for an object that goes with the session. It is qualified, so USE cannot lose it.
   *
   * @param kind as in SQL, such as {@code TABLE} or {@code FILE FORMAT}
   */
  public String newName(String kind) {
    return newName(kind, "");
  }

  /** As {@link #newName(String)}, for a kind that DROP names with its argument types. */
  public String newName(String kind, String signature) {
    String unique = UUID.randomUUID().toString().replace("-", "").toUpperCase(Locale.ROOT);
    String name = schemaPrefix() + PREFIX + kind.replace(' ', '_') + "_" + unique;
    drops.push("DROP " + kind + " IF EXISTS " + name + signature);
    return name;
  }

  /** Whether the SQL reads an object with a name from {@link #newName(String)}. */
  public static boolean areUsedBy(Sql sql) {
    return sql.text().contains(PREFIX);
  }

  /** The session's own stage, with its {@code @}. */
  public synchronized String stage() {
    if (stage == null) {
      Scratch.requireNoTransaction(runner, "This needs a temporary stage");
      String name = newName("STAGE");
      runner.execute("CREATE TEMPORARY STAGE " + name);
      stage = "@" + name;
    }
    return stage;
  }

  /** Drops them all, for a connection that stays open. Snowflake drops the rest when it ends. */
  public void dropAll() {
    try {
      // DROP would commit the application's open transaction.
      if (drops.isEmpty() || Scratch.inTransaction(runner)) {
        return;
      }
      for (String drop = drops.poll(); drop != null; drop = drops.poll()) {
        runner.execute(drop);
      }
    } catch (RuntimeException failure) {
      LoggerFactory.getLogger("dev.snowtag.core.Session")
          .warn("Some temporary objects stay until the connection closes.", failure);
    }
  }

  private String schemaPrefix() {
    return runner.qualifiedSchema().map(schema -> schema + ".").orElse("");
  }
}
