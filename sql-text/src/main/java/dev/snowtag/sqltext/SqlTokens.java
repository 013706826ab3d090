package dev.snowtag.sqltext;

import java.util.Locale;

/** A cursor over Snowflake SQL that knows just enough to tell code from comments and strings. */
public final class SqlTokens {
  private enum Kind {
    WORD,
    STRING,
    QUOTED_NAME,
    SYMBOL,
    END
  }

  private final String sql;
  private Kind kind = Kind.END;
  private int start;
  private int end;

  public SqlTokens(String sql) {
    this.sql = sql;
    advance();
  }

  public boolean atEnd() {
    return kind == Kind.END;
  }

  public boolean atStatementEnd() {
    return atEnd() || is(";");
  }

  /** Whether this is the given keyword or symbol, in any case. */
  public boolean is(String text) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && spells(text, start, end);
  }

  /** As {@link #is}, but also in double quotes. */
  public boolean isName(String name) {
    return is(name) || (kind == Kind.QUOTED_NAME && spells(name, start + 1, end - 1));
  }

  /** This keyword, name or number in lower case; empty for any other token. */
  public String word() {
    return kind == Kind.WORD ? sql.substring(start, end).toLowerCase(Locale.ROOT) : "";
  }

  /** Where this token starts in the SQL. */
  public int start() {
    return start;
  }

  /** Where this token ends in the SQL. */
  public int end() {
    return end;
  }

  /** Takes an object's name, in any spelling, and returns its last part as it is written. */
  public String takeName() {
    if (take("identifier") && take("(")) {
      return isQuoted() ? new SqlTokens(unquoted()).takeName() : "";
    }
    String name = "";
    while (kind == Kind.WORD || kind == Kind.QUOTED_NAME) {
      name = kind == Kind.WORD ? sql.substring(start, end) : unquoted();
      advance();
      if (!take(".")) {
        break;
      }
      // The schema may be left out between two dots.
      take(".");
    }
    return name;
  }

  public boolean take(String text) {
    boolean found = is(text);
    if (found) {
      advance();
    }
    return found;
  }

  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isString() {
    return kind == Kind.STRING;
  }

  /** Moves to the first token at or after this place. */
  void resumeAt(int place) {
    end = place;
    advance();
  }

  /** A parameter's value may be in single quotes, double quotes or {@code $$}. */
  public boolean isQuoted() {
    return kind == Kind.STRING || kind == Kind.QUOTED_NAME;
  }

  public String unquoted() {
    if (sql.charAt(start) == '$') {
      return sql.substring(start + 2, end - 2);
    }
    String body = sql.substring(start + 1, end - 1);
    return kind == Kind.QUOTED_NAME ? body.replace("\"\"", "\"") : SqlStrings.unescape(body);
  }

  public void advance() {
    start = skipSpaceAndComments(end);
    if (start == sql.length()) {
      found(Kind.END, start);
    } else if (sql.startsWith("$$", start)) {
      int close = sql.indexOf("$$", start + 2);
      found(close < 0 ? Kind.END : Kind.STRING, close < 0 ? sql.length() : close + 2);
    } else if (sql.charAt(start) == '\'') {
      readQuoted(Kind.STRING, '\'');
    } else if (sql.charAt(start) == '"') {
      readQuoted(Kind.QUOTED_NAME, '"');
    } else {
      int at = start;
      while (at < sql.length() && isWordPart(sql.charAt(at))) {
        at++;
      }
      found(at > start ? Kind.WORD : Kind.SYMBOL, Math.max(at, start + 1));
    }
  }

  private void readQuoted(Kind quoted, char quote) {
    int at = start + 1;
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      boolean doubled = c == quote && at < sql.length() && sql.charAt(at) == quote;
      if (doubled || (c == '\\' && quoted == Kind.STRING)) {
        at++;
      } else if (c == quote) {
        found(quoted, at);
        return;
      }
    }
    found(Kind.END, sql.length());
  }

  private int skipSpaceAndComments(int from) {
    int at = from;
    while (at < sql.length()) {
      if (Character.isWhitespace(sql.charAt(at)) || Character.isSpaceChar(sql.charAt(at))) {
        at++;
      } else if (sql.startsWith("--", at) || sql.startsWith("//", at)) {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
          at++;
        }
      } else if (sql.startsWith("/*", at)) {
        int close = sql.indexOf("*/", at + 2);
        at = close < 0 ? sql.length() : close + 2;
      } else {
        break;
      }
    }
    return at;
  }

  private void found(Kind kind, int end) {
    this.kind = kind;
    this.end = end;
  }

  private boolean spells(String text, int from, int to) {
    return to - from == text.length() && sql.regionMatches(true, from, text, 0, text.length());
  }

  private static boolean isWordPart(char c) {
    return c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
