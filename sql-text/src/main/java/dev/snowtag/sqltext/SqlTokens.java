package dev.snowtag.sqltext;

import java.util.Locale;

/** A cursor over the tokens of Snowflake SQL. It passes over spaces and comments. */
public final class SqlTokens {
  private enum Kind {
    WORD,
    NUMBER,
    STRING,
    QUOTED_NAME,
    BIND,
    URL,
    STAGE,
    SYMBOL,
    END
  }

  private final String sql;
  private Kind kind = Kind.END;
  private int start;
  private int end;

  public SqlTokens(String sql) {
    this(sql, 0);
  }

  /** Starts at the first token at or after a place in the SQL. */
  public SqlTokens(String sql, int from) {
    this.sql = sql;
    resumeAt(from);
  }

  /** Also true at a quote that is never closed, which {@link #start} then points to. */
  public boolean atEnd() {
    return kind == Kind.END;
  }

  public boolean atStatementEnd() {
    return atEnd() || is(";");
  }

  /** Whether this is the given keyword or symbol, in any case. A symbol is one character. */
  public boolean is(String text) {
    return !atEnd() && !isQuoted() && spells(text, start, end);
  }

  /** As {@link #is}, but also in double quotes. */
  public boolean isName(String name) {
    return is(name) || (kind == Kind.QUOTED_NAME && spells(name, start + 1, end - 1));
  }

  /** A keyword, or a name without quotes. */
  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isNumber() {
    return kind == Kind.NUMBER;
  }

  /** In single quotes or {@code $$}. */
  public boolean isString() {
    return kind == Kind.STRING;
  }

  public boolean isQuotedName() {
    return kind == Kind.QUOTED_NAME;
  }

  /** A parameter's value may be in single quotes, double quotes or {@code $$}. */
  public boolean isQuoted() {
    return kind == Kind.STRING || kind == Kind.QUOTED_NAME;
  }

  /** {@code ?} or {@code :1}. In masked SQL, every literal is one too. */
  public boolean isBind() {
    return kind == Kind.BIND;
  }

  /** A URL without quotes, as {@code PUT} takes it. */
  public boolean isUrl() {
    return kind == Kind.URL;
  }

  /** {@code @name}, with any path. */
  public boolean isStage() {
    return kind == Kind.STAGE;
  }

  /** This token as it is written. */
  public String text() {
    return sql.substring(start, end);
  }

  /** This keyword, name or number in lower case; empty for any other token. */
  public String word() {
    return kind == Kind.WORD || kind == Kind.NUMBER ? text().toLowerCase(Locale.ROOT) : "";
  }

  /** The value of a string, or the spelling of a quoted name. */
  public String unquoted() {
    if (sql.charAt(start) == '$') {
      return sql.substring(start + 2, end - 2);
    }
    String body = sql.substring(start + 1, end - 1);
    return kind == Kind.QUOTED_NAME ? body.replace("\"\"", "\"") : SqlStrings.unescape(body);
  }

  /** Where this token starts in the SQL. */
  public int start() {
    return start;
  }

  /** Where this token ends in the SQL. */
  public int end() {
    return end;
  }

  /** Moves past this token if it {@link #is} the given one. */
  public boolean take(String text) {
    boolean found = is(text);
    if (found) {
      advance();
    }
    return found;
  }

  /** Takes an object's name, in any spelling, and returns its last part as it is written. */
  public String takeName() {
    if (take("identifier") && take("(")) {
      return isQuoted() ? new SqlTokens(unquoted()).takeName() : "";
    }
    String name = "";
    while (kind == Kind.WORD || kind == Kind.QUOTED_NAME) {
      name = kind == Kind.WORD ? text() : unquoted();
      advance();
      if (!take(".")) {
        break;
      }
      // The schema may be left out between two dots.
      take(".");
    }
    return name;
  }

  public void advance() {
    start = skipSpaceAndComments(end);
    char first = charAt(start);
    if (start == sql.length()) {
      found(Kind.END, start);
    } else if (first == '$' && charAt(start + 1) == '$') {
      int close = sql.indexOf("$$", start + 2);
      found(close < 0 ? Kind.END : Kind.STRING, close < 0 ? sql.length() : close + 2);
    } else if (first == '\'' || first == '"') {
      int close = endOfQuoted(start);
      Kind quoted = first == '"' ? Kind.QUOTED_NAME : Kind.STRING;
      found(close < 0 ? Kind.END : quoted, close < 0 ? sql.length() : close);
    } else if (isDigit(first) || (first == '.' && isDigit(charAt(start + 1)) && !followsValue())) {
      found(Kind.NUMBER, endOfNumber(start));
    } else if (isWordPart(first)) {
      int after = endOfWord(start);
      boolean isUrl = sql.startsWith("://", after);
      found(isUrl ? Kind.URL : Kind.WORD, isUrl ? endOfUrl(after) : after);
    } else if (first == '@') {
      int after = endOfStageName();
      boolean hasPath = charAt(after) == '/' && charAt(after + 1) != '*';
      found(Kind.STAGE, hasPath ? endOfPath(after) : after);
    } else if (first == ':' && isDigit(charAt(start + 1)) && !followsValue()) {
      found(Kind.BIND, endOfNumber(start + 1));
    } else if (first == ':' && charAt(start + 1) == '?' && !followsValue()) {
      found(Kind.BIND, start + 2);
    } else {
      found(first == '?' ? Kind.BIND : Kind.SYMBOL, start + 1);
    }
  }

  /** A second cursor at the next token. */
  SqlTokens peek() {
    return new SqlTokens(sql, end);
  }

  /** Moves to the first token at or after this place. */
  void resumeAt(int place) {
    end = place;
    advance();
  }

  /** Where this stage's name ends, and any path begins. */
  int endOfStageName() {
    int at = start + 1;
    while (true) {
      char c = charAt(at);
      if (c == '"' && endOfQuoted(at) > 0) {
        at = endOfQuoted(at);
      } else if (isWordPart(c) || c == '.' || c == '%' || c == '~') {
        at++;
      } else {
        return at;
      }
    }
  }

  static boolean isWordPart(char c) {
    return c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }

  /** Negative where the quote is never closed. */
  private int endOfQuoted(int from) {
    char quote = sql.charAt(from);
    int at = from + 1;
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      if ((c == quote && charAt(at) == quote) || (c == '\\' && quote == '\'')) {
        at++;
      } else if (c == quote) {
        return at;
      }
    }
    return -1;
  }

  private int endOfWord(int from) {
    int at = from;
    while (isWordPart(charAt(at))) {
      at++;
    }
    return at;
  }

  /** Takes in a fraction, an exponent and hexadecimal digits. */
  private int endOfNumber(int from) {
    int at = from + 1;
    while (isWordPart(charAt(at)) || charAt(at) == '.' || isSignOfExponent(at)) {
      at++;
    }
    return at;
  }

  private boolean isSignOfExponent(int at) {
    return "+-".indexOf(charAt(at)) >= 0
        && "eE".indexOf(charAt(at - 1)) >= 0
        && isDigit(charAt(at + 1));
  }

  /** A semicolon before {@code name=} starts a parameter of the URL, and no statement. */
  private int endOfUrl(int from) {
    int at = endOfPath(from);
    while (charAt(at) == ';' && charAt(endOfWord(at + 1)) == '=') {
      at = endOfPath(at + 1);
    }
    return at;
  }

  private int endOfPath(int from) {
    int at = from;
    while (charAt(at) > ' ' && ";)'".indexOf(charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  /** Right after a value, a dot or a colon picks a part of it. */
  private boolean followsValue() {
    char before = start == 0 ? ' ' : sql.charAt(start - 1);
    return isWordPart(before) || "\"')]?:".indexOf(before) >= 0;
  }

  private int skipSpaceAndComments(int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (c == ' ' || ((c < ' ' || c > '~') && isSpace(c))) {
        at++;
      } else if ((c == '-' || c == '/') && charAt(at + 1) == c) {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
          at++;
        }
      } else if (c == '/' && charAt(at + 1) == '*') {
        int close = sql.indexOf("*/", at + 2);
        at = close < 0 ? sql.length() : close + 2;
      } else {
        break;
      }
    }
    return at;
  }

  /** Also the byte order mark, which a script runner passes on from its file. */
  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  private void found(Kind kind, int end) {
    this.kind = kind;
    this.end = end;
  }

  private boolean spells(String text, int from, int to) {
    return to - from == text.length() && sql.regionMatches(true, from, text, 0, text.length());
  }

  private char charAt(int at) {
    return at < sql.length() ? sql.charAt(at) : ' ';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
