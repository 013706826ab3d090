package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import java.util.Locale;
import java.util.Set;

/** The {@code NAME = value} options of a table, view, schema or database. */
public final class StorageOptions {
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
          "CLASSIFICATION_PROFILE");

  private static final Set<String> DEFAULTS =
      Set.of("DEFAULT_DDL_COLLATION=''", "ENABLE_SCHEMA_EVOLUTION=FALSE");

  private StorageOptions() {}

  /**
   * Gives an option's value without quotes, or refuses one that would change what later statements
   * do.
   */
  public static String check(String name, String valueSql) {
    if (!WITHOUT_EFFECT.contains(name)
        && !DEFAULTS.contains(name + "=" + valueSql.toUpperCase(Locale.ROOT))) {
      throw SqlError.unsupported("the option " + name);
    }
    return Lexer.meaning(valueSql);
  }
}
