package dev.snowtag.core.internal.sql;

import java.util.regex.Pattern;

/** The little that must be known of SQL that a user wrote. */
public final class SqlText {
  private static final Pattern QUERY =
      Pattern.compile(
          "(?i)select\\b|with\\b(?!\\s*+(?:\"[^\"]*+\"|\\S++)\\s*+as\\s++procedure\\b)");

  private SqlText() {}

  /** Whether it can stand in a FROM clause, as SHOW, CALL and DML cannot. */
  public static boolean isQuery(String sql) {
    int at = skipBlanks(sql, 0);
    while (sql.startsWith("(", at)) {
      at = skipBlanks(sql, at + 1);
    }
    return QUERY.matcher(sql).region(at, sql.length()).lookingAt();
  }

  /** The text as a subquery needs it: no semicolon at its end, and no open line comment. */
  public static String embeddable(String sql) {
    int end = sql.length();
    int at = sql.indexOf(';') < 0 ? end : skipBlanks(sql, 0);
    for (; at < sql.length(); at = skipBlanks(sql, skipToken(sql, at))) {
      end = sql.charAt(at) == ';' ? Math.min(end, at) : sql.length();
    }
    // What looks like a comment stays, since it may be part of a stage's path.
    return sql.substring(0, end) + (sql.contains("--") || sql.contains("//") ? "\n" : "");
  }

  /** The text with {@code ...} in place of the rows of each VALUES clause. */
  public static String withoutRows(String sql) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (int at = skipBlanks(sql, 0); at < sql.length(); at = skipBlanks(sql, at)) {
      int start = at;
      at = skipToken(sql, at);
      if (at - start == 6
          && sql.regionMatches(true, start, "VALUES", 0, 6)
          && skipRows(sql, at) > at) {
        text.append(sql, copied, at).append(" (...)");
        at = skipRows(sql, at);
        copied = at;
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** The end of a list such as {@code (1, 'a'), (2, 'b')}. */
  private static int skipRows(String sql, int from) {
    int end = from;
    int depth = 0;
    for (int at = skipBlanks(sql, from);
        at < sql.length();
        at = skipBlanks(sql, skipToken(sql, at))) {
      char c = sql.charAt(at);
      if (depth == 0 && c != '(' && c != ',') {
        return end;
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      end = c == ')' ? at + 1 : end;
    }
    return sql.length();
  }

  private static int skipBlanks(String sql, int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (Character.isWhitespace(c)) {
        at++;
      } else if ((c == '-' || c == '/') && at + 1 < sql.length() && sql.charAt(at + 1) == c) {
        at = after("\n", sql, at);
      } else if (sql.startsWith("/*", at)) {
        at = after("*/", sql, at + 2);
      } else {
        break;
      }
    }
    return at;
  }

  private static int skipToken(String sql, int from) {
    char first = sql.charAt(from);
    int at = from + 1;
    if (first == '"') {
      return after("\"", sql, at);
    } else if (sql.startsWith("$$", from)) {
      return after("$$", sql, from + 2);
    } else if (first == '\'') {
      while (at < sql.length() && sql.charAt(at) != '\'') {
        at += sql.charAt(at) == '\\' ? 2 : 1;
      }
      return Math.min(at + 1, sql.length());
    }
    // A name may hold $$, which opens no string there.
    while (Character.isJavaIdentifierPart(first)
        && at < sql.length()
        && Character.isJavaIdentifierPart(sql.charAt(at))) {
      at++;
    }
    return at;
  }

  private static int after(String closer, String sql, int from) {
    int at = sql.indexOf(closer, from);
    return at < 0 ? sql.length() : at + closer.length();
  }
}
