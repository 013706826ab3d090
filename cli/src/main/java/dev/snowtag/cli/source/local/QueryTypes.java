package dev.snowtag.cli.source.local;

/** A statement's type, for a file that has only its text. */
public final class QueryTypes {
  private QueryTypes() {}

  /**
   * DuckDB's SQL for the type: enough to tell what reads, what changes rows, and what holds others.
   */
  public static String of(String text) {
    return """
        CASE WHEN regexp_matches(%1$s, '(?i)^\\s*(call|execute\\s+immediate|declare|begin\\s[^;]*;)\\s') THEN 'CALL'
          WHEN contains(%1$s, ';') AND regexp_matches(%1$s, '^([^;''$]|\\$[^$]|''[^'']*''|\\$\\$([^$]|\\$[^$])*\\$\\$)*;\\s*[^\\s;]') THEN 'MULTI_STATEMENT'
          ELSE nullif(replace(upper(regexp_extract(%1$s, '^[\\s(]*([A-Za-z]+)', 1)), 'WITH', 'SELECT'), '') END\
        """
        .formatted(text);
  }
}
