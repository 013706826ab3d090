package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;

/** What commands report, in Snowflake's words. */
public final class Statuses {
  public static final String DONE = "Statement executed successfully.";

  private Statuses() {}

  /** For a CREATE of any kind, which cannot both replace an object and leave it alone. */
  public static void requireOneOf(boolean orReplace, boolean ifNotExists) {
    if (orReplace && ifNotExists) {
      throw SqlError.compilation(
          ErrorCode.INCOMPATIBLE_OPTIONS, "options IF NOT EXISTS and OR REPLACE are incompatible.");
    }
  }

  /** For a CREATE whose name is taken: an error, unless it said IF NOT EXISTS. */
  public static String taken(ObjectName name, boolean ifNotExists) {
    if (!ifNotExists) {
      throw SqlError.alreadyExists(ObjectName.of(name.name()));
    }
    return name.name() + " already exists, statement succeeded.";
  }

  public static String dropped(ObjectName name) {
    return name.name() + " successfully dropped.";
  }

  /** For a DROP that found no such {@code Stage}, say: an error, unless it said IF EXISTS. */
  public static String missing(String kind, ObjectName name, boolean ifExists) {
    if (!ifExists) {
      throw SqlError.doesNotExist(kind, name);
    }
    return "Drop statement executed successfully (" + name.name() + " already dropped).";
  }
}
