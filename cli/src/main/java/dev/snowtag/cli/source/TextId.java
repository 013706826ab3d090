package dev.snowtag.cli.source;

/**
 * A first grouping of statements, which an engine can make cheaply: a hash of the text without its
 * comments, strings and numbers. Texts with one ID have one shape. The reverse does not hold, so
 * Java merges the groups further.
 */
public final class TextId {
  public static final String COLUMN = "text_id";

  private static final String STRING = "'([^'\\\\]|\\\\.|'')*'";

  /** Names, bodies and URLs: what is in them matters, and a quote in them starts no string. */
  private static final String KEPT =
      "\"[^\"]*\"|\\$[0-9]+|\\$\\$([^$]|\\$[^$])*\\$\\$|//[^\\n]*|\\b(AS|IMMEDIATE)\\s*" + STRING;

  private static final String MASKED =
      "--[^\\n]*|/\\*([^*]|\\*+[^*/])*\\*+/|" + STRING + "|\\b[0-9]+\\b";

  private static final String PATTERN = "(" + KEPT + ")|" + MASKED;

  private TextId() {}

  /** The ID of {@code query_text}, in Snowflake's SQL. */
  static String inSnowflake() {
    return "HASH(REGEXP_REPLACE(query_text, %s, '\\\\1?', 1, 0, 'is'))::VARCHAR"
        .formatted(Sql.literal(PATTERN));
  }

  /** The same in DuckDB's SQL, so that it is worked out while a file is read. */
  public static String inDuckDb() {
    return "hash(regexp_replace(query_text, '%s', '\\1?', 'gis'))::VARCHAR"
        .formatted(PATTERN.replace("'", "''"));
  }
}
