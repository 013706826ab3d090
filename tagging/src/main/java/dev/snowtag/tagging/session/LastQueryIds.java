package dev.snowtag.tagging.session;

import dev.snowtag.sqltext.SqlStrings;
import dev.snowtag.sqltext.SqlTokens;

/** Moves each literal positive index of {@code LAST_QUERY_ID} that a request evaluates now. */
final class LastQueryIds {
  /** Beyond any session's length, and within an int. */
  private static final int MAX_DIGITS = 9;

  private final String sql;
  private final SqlTokens tokens;
  private final StringBuilder moved = new StringBuilder();
  private int copied;

  private LastQueryIds(String sql) {
    this.sql = sql;
    tokens = new SqlTokens(sql);
  }

  /** Returns the same string where there is nothing to move. */
  static String moveByOne(String sql) {
    return new LastQueryIds(sql).move();
  }

  private String move() {
    while (!tokens.atEnd()) {
      if (tokens.take("create") || tokens.take("alter")) {
        Definition.read(tokens);
      } else if (tokens.take("execute")) {
        if (tokens.take("immediate") && tokens.isQuoted()) {
          moveInString();
        }
      } else if (tokens.isName("last_query_id")) {
        tokens.advance();
        moveIndex();
      } else {
        tokens.advance();
      }
    }
    return copied == 0 ? sql : moved.append(sql, copied, sql.length()).toString();
  }

  private void moveIndex() {
    if (!tokens.take("(")) {
      return;
    }
    tokens.take("+");
    String digits = tokens.word();
    int start = tokens.start();
    int end = tokens.end();
    if (digits.matches("0*[1-9][0-9]{0," + (MAX_DIGITS - 1) + "}")) {
      tokens.advance();
      if (tokens.is(")")) {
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
