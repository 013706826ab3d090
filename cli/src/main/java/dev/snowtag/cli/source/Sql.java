package dev.snowtag.cli.source;

import java.time.Instant;

/** Pieces of Snowflake SQL. */
public final class Sql {
  private static final String PART = "([A-Za-z_][\\w$]*|\"([^\"]|\"\")+\")";

  private Sql() {}

  /** Whether a user's text is just an object's name, of at most this many parts. */
  public static boolean isName(String text, int mostParts) {
    return text.matches(PART + "(\\." + PART + "){0," + (mostParts - 1) + "}");
  }

  /** A string constant with exactly this value. */
  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A name with exactly this spelling. */
  public static String quotedName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String timestamp(Instant instant) {
    return "TO_TIMESTAMP_LTZ(" + instant.toEpochMilli() + ", 3)";
  }

  public static String epochMillis(String timestamp) {
    return "DATE_PART(epoch_millisecond, " + timestamp + ")";
  }
}
