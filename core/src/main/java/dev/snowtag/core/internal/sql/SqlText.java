package dev.snowtag.core.internal.sql;

import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.sqltext.Statements;

/** The little that must be known of SQL that a user wrote. */
public final class SqlText {
  private SqlText() {}

  /** Whether it can stand in a FROM clause, as SHOW, CALL and DML cannot. */
  public static boolean isQuery(String sql) {
    return Statements.verb(sql).equals("SELECT");
  }

  /** The text as a subquery needs it: no semicolon at its end, and no open line comment. */
  public static String embeddable(String sql) {
    int end = sql.length();
    if (sql.indexOf(';') >= 0) {
      for (SqlTokens tokens = new SqlTokens(sql); !tokens.atEnd(); tokens.advance()) {
        end = tokens.is(";") ? Math.min(end, tokens.start()) : sql.length();
      }
    }
    return sql.substring(0, end) + (sql.contains("--") || sql.contains("//") ? "\n" : "");
  }

  /** The text with {@code ...} in place of the rows of each VALUES clause. */
  public static String withoutRows(String sql) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SqlTokens tokens = new SqlTokens(sql); !tokens.atEnd(); ) {
      int end = tokens.end();
      if (!tokens.take("values")) {
        tokens.advance();
      } else if (tokens.is("(")) {
        text.append(sql, copied, end).append(" (...)");
        copied = takeRows(tokens, sql.length());
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** Takes a list such as {@code (1, 'a'), (2, 'b')}, and returns where it ends. */
  private static int takeRows(SqlTokens tokens, int endOfText) {
    int end = endOfText;
    for (int depth = 0; !tokens.atEnd(); tokens.advance()) {
      if (depth == 0 && !tokens.is("(") && !tokens.is(",")) {
        return end;
      }
      depth += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      end = tokens.is(")") ? tokens.end() : end;
    }
    return endOfText;
  }
}
