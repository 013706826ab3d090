package dev.snowtag.emulator.internal.sql.catalog;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An object of an {@link ObjectKind}.
 *
 * @param id stays the same when it is renamed or altered
 * @param properties each option as it was written, and clauses such as {@code AS} and {@code WHEN}
 *     under their keywords; to read and to change
 */
public record Kept(
    UUID id,
    ObjectKind kind,
    ObjectName name,
    String owner,
    Instant created,
    Map<String, String> properties) {
  /** The property that RESUME and SUSPEND set. No option can have this name. */
  public static final String STARTED = "is started";

  /** The property of a clone, until a pipe is resumed. */
  public static final String CLONED = "is cloned";

  /** An option's value without its quotes, or null. */
  public @Nullable String option(String option) {
    String sql = properties.get(option);
    return sql == null || sql.equalsIgnoreCase("NULL") ? null : Lexer.meaning(sql);
  }

  public boolean isTrue(String option) {
    return Boolean.parseBoolean(option(option));
  }

  /** The objects that a clause such as {@code AFTER a, b} names. */
  public List<ObjectName> named(String clause) {
    String sql = properties.getOrDefault(clause, "");
    TokenCursor cursor = new TokenCursor(sql.startsWith("'") ? new TokenCursor(sql).string() : sql);
    return cursor.atEnd()
        ? List.of()
        : cursor.list(() -> cursor.objectName().qualify(name.database(), name.schema()));
  }

  /** This object in its new place. A clone is a new object, and starts suspended. */
  Kept relocated(Relocation relocation) {
    Map<String, String> own = new ConcurrentHashMap<>(properties);
    for (String clause : List.of("ON", "AFTER", "FINALIZE")) {
      own.computeIfPresent(
          clause,
          (key, old) ->
              named(key).stream().map(it -> relocation.of(it).toString()).collect(joining(", ")));
    }
    if (relocation.copies()) {
      own.remove(STARTED);
      own.remove("PIPE_EXECUTION_PAUSED");
      own.put(CLONED, "true");
    }
    return new Kept(
        relocation.copies() ? UUID.randomUUID() : id,
        kind,
        relocation.of(name),
        owner,
        created,
        own);
  }
}
