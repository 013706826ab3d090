package dev.snowtag.tagging.session;

import dev.snowtag.sqltext.SqlStrings;
import dev.snowtag.sqltext.SqlTokens;

/**
 * Moves each position, counted from the session's start, that a request evaluates now. Snowflake
 * takes one in {@code LAST_QUERY_ID} and {@code RESULT_SCAN}; all else takes a query's ID.
 */
final class QueryPositions {
  /** Beyond any session's length, and within an int. */
  private static final int MAX_DIGITS = 9;

  private final String sql;
  private final SqlTokens tokens;
  private final StringBuilder moved = new StringBuilder();
  private int copied;

  private QueryPositions(String sql) {
    this.sql = sql;
    tokens = new SqlTokens(sql);
  }

  /** Returns the same string where there is nothing to move. */
  static String moveByOne(String sql) {
    return new QueryPositions(sql).move();
  }

  private String move() {
    while (!tokens.atEnd()) {
      if (tokens.take("create") || tokens.take("alter")) {
        Definition.read(tokens);
      } else if (tokens.take("execute")) {
        if (tokens.take("immediate") && tokens.isQuoted()) {
          moveInString();
        }
      } else if (tokens.isName("last_query_id") || tokens.isName("result_scan")) {
        tokens.advance();
        moveIndex();
      } else {
        tokens.advance();
      }
    }
    return copied == 0 ? sql : moved.append(sql, copied, sql.length()).toString();
  }

  private void moveIndex() {
    int brackets = 0;
    while (tokens.is("(") || (brackets > 0 && tokens.is("+"))) {
      brackets += tokens.is("(") ? 1 : 0;
      tokens.advance();
    }
    String digits = tokens.word();
    int start = tokens.start();
    int end = tokens.end();
    if (brackets > 0 && digits.matches("0*[1-9][0-9]{0," + (MAX_DIGITS - 1) + "}")) {
      tokens.advance();
      while (brackets > 0 && tokens.take(")")) {
        brackets--;
      }
      if (brackets == 0) {
        replace(start, end, Integer.toString(Integer.parseInt(digits) + 1));
      }
    }
  }

  private void moveInString() {
    String inner = tokens.unquoted();
    String after = moveByOne(inner);
    if (!after.equals(inner)) {
      boolean hasDollars = sql.charAt(tokens.start()) == '$';
      replace(
          tokens.start(), tokens.end(), hasDollars ? "$$" + after + "$$" : SqlStrings.quote(after));
    }
  }

  private void replace(int start, int end, String text) {
    moved.append(sql, copied, start).append(text);
    copied = end;
  }
}
