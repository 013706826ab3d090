package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The {@code NAME = value} options of a table, view, schema or database. */
public final class StorageOptions {
  /**
   * Among a table's options, a part of its definition that the catalog lacks. No option can have
   * this name.
   */
  public static final String NOT_KEPT = "is more";

  /** Among the options of an Iceberg table. */
  public static final String ICEBERG = "is iceberg";

  /** Marks a transient database or schema. */
  public static final String TRANSIENT = "is transient";

  /** Marks a schema with managed access. */
  public static final String MANAGED = "is managed access";

  /** Marks a secure view. It has the name by which UNSET takes it off. */
  public static final String SECURE = "SECURE";

  /** A clustering key as it was written, in its parentheses. */
  public static final String CLUSTER_BY = "is clustered by";

  /** The role that created an object that has no field for it. */
  public static final String OWNER = "was created by";

  public static final String CREATED = "was created on";

  /** What stays the same when a database or schema is renamed. */
  public static final String ID = "is known as";

  /** They concern Time Travel, schedules and logs, and no statement that the emulator runs. */
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "COMMENT",
          "DATA_RETENTION_TIME_IN_DAYS",
          "MAX_DATA_EXTENSION_TIME_IN_DAYS",
          "CHANGE_TRACKING",
          "LOG_LEVEL",
          "TRACE_LEVEL",
          "METRIC_LEVEL",
          "DATA_METRIC_SCHEDULE",
          "TARGET_LAG",
          "LAG",
          "WAREHOUSE",
          "INITIALIZATION_WAREHOUSE",
          "REFRESH_MODE",
          "INITIALIZE",
          "SUSPEND_TASK_AFTER_NUM_FAILURES",
          "USER_TASK_TIMEOUT_MS",
          "EVENT_TABLE",
          "EXTERNAL_VOLUME",
          "CATALOG",
          "BASE_LOCATION",
          "CATALOG_SYNC",
          "STORAGE_SERIALIZATION_POLICY",
          "ICEBERG_VERSION",
          "TARGET_FILE_SIZE",
          "CLASSIFICATION_PROFILE");

  private static final AtomicLong IDS = new AtomicLong();

  private StorageOptions() {}

  /** The options of an object that this role creates now. */
  public static Map<String, String> origin(String role) {
    return Map.of(
        OWNER, role, CREATED, Instant.now().toString(), ID, Long.toString(IDS.incrementAndGet()));
  }

  /**
   * Gives an option's value without quotes, or refuses one that would change what later statements
   * do.
   */
  public static String check(String name, String valueSql) {
    boolean isAccepted =
        switch (name) {
          // The COPY that would add columns is refused instead.
          case "ENABLE_SCHEMA_EVOLUTION" -> true;
          case "DEFAULT_DDL_COLLATION" -> valueSql.equals("''");
          default -> WITHOUT_EFFECT.contains(name);
        };
    if (!isAccepted) {
      throw SqlError.unsupported("the option " + name);
    }
    return Lexer.meaning(valueSql);
  }
}
