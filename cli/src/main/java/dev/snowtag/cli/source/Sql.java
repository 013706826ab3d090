package dev.snowtag.cli.source;

import dev.snowtag.sqltext.SqlStrings;
import dev.snowtag.sqltext.TableName;
import java.time.Instant;

/** Pieces of Snowflake SQL. */
public final class Sql {
  private Sql() {}

  /** Whether a user's text is just an object's name, of at most this many parts. */
  public static boolean isName(String text, int mostParts) {
    TableName name = TableName.parse(text);
    int parts = name == null ? 0 : name.database() != null ? 3 : name.schema() != null ? 2 : 1;
    // A comment after the name would take the rest of our statement with it.
    return parts > 0 && parts <= mostParts && TableName.parse(text + "?") == null;
  }

  /** A string constant with exactly this value. */
  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A name with exactly this spelling. */
  public static String quotedName(String name) {
    return SqlStrings.quoteName(name);
  }

  public static String timestamp(Instant instant) {
    return "TO_TIMESTAMP_LTZ(" + instant.toEpochMilli() + ", 3)";
  }

  public static String epochMillis(String timestamp) {
    return "DATE_PART(epoch_millisecond, " + timestamp + ")";
  }
}
