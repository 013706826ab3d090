package dev.snowtag.sqltext;

/** One pass of masking, and what it saw of the quotes. It takes each quote at its word. */
final class MaskedSql {
  private static final int MAX_CHARS = 1_000_000;

  /** Each level of bodies within bodies is one more pass over the text. */
  private static final int MAX_NESTING = 8;

  private final String sql;
  private final int nesting;
  private final SqlTokens tokens;
  private final Bodies bodies = new Bodies();
  private final SecretValues secrets;
  private final StringBuilder masked = new StringBuilder();

  /** Where the last token that was read ends. */
  private int done;

  /** How much had been written at the first string; negative before it. */
  private int firstString = -1;

  private boolean touchesWord;

  MaskedSql(String sql) {
    this(sql, 0);
  }

  private MaskedSql(String sql, int nesting) {
    this.sql = sql;
    this.nesting = nesting;
    tokens = new SqlTokens(sql);
    secrets = new SecretValues(sql);
    while (!tokens.atEnd() && masked.length() < MAX_CHARS) {
      copySpace();
      done = maskToken();
      tokens.resumeAt(done);
    }
    if (isQuoteOpen()) {
      copySpace();
      noteString();
      masked.append('?');
    }
  }

  String text() {
    return masked.toString();
  }

  /** The text up to its first string, which it must have. */
  String cut() {
    return masked.substring(0, firstString) + "? …";
  }

  boolean hasString() {
    return firstString >= 0;
  }

  boolean isQuoteOpen() {
    return tokens.atEnd() && tokens.start() < sql.length();
  }

  /** As in {@code 'O'Brien'} or {@code cats' bones}, but not the binary literal {@code X'AB'}. */
  boolean touchesWord() {
    return touchesWord;
  }

  /** Returns where the SQL goes on. */
  private int maskToken() {
    int start = tokens.start();
    int end = tokens.end();
    Bodies.Kind body = bodies.next(tokens);
    int endOfSecret = secrets.next(tokens);
    if (endOfSecret > start) {
      masked.append('?');
      touchesWord |= quoteFollows(endOfSecret);
      return endOfSecret;
    } else if (tokens.isString()) {
      noteString();
      touchesWord |= isLetter(end) || isDigit(end) || (isLetter(start - 1) && isLetter(start - 2));
      masked.append(body == Bodies.Kind.NONE ? "?" : maskBody(body));
    } else if (tokens.isNumber() || tokens.isUrl() || (tokens.isQuotedName() && isLocation())) {
      masked.append('?');
      touchesWord |= quoteFollows(end);
    } else if (tokens.isBind()) {
      masked.append(end - start == 1 ? "?" : ":?");
    } else if (tokens.isStage()) {
      int path = tokens.endOfStageName();
      masked.append(sql, start, path).append(path < end ? "/?" : "");
    } else {
      masked.append(sql, start, end);
    }
    return end;
  }

  private String maskBody(Bodies.Kind kind) {
    String body = tokens.unquoted();
    if (Bodies.isDigest(body)) {
      return Bodies.quoteLike(tokens, body.trim());
    } else if (kind == Bodies.Kind.SQL && nesting < MAX_NESTING) {
      MaskedSql inner = new MaskedSql(body, nesting + 1);
      if (!inner.isQuoteOpen() && !inner.touchesWord) {
        return Bodies.quoteLike(tokens, inner.text());
      }
    }
    return Bodies.quoteLike(tokens, Bodies.digest(body));
  }

  /** Snowflake also takes a URL or a stage's path in double quotes. */
  private boolean isLocation() {
    String name = tokens.text();
    return name.contains("://") || (name.startsWith("\"@") && name.contains("/"));
  }

  /** A quote right after a value is an apostrophe in it, and opens no string. */
  private boolean quoteFollows(int at) {
    return sql.startsWith("'", at);
  }

  private void noteString() {
    firstString = firstString < 0 ? masked.length() : firstString;
  }

  /** Keeps the layout, unless there is a comment in it. */
  private void copySpace() {
    if (masked.length() == 0) {
      return;
    }
    for (int at = done; at < tokens.start(); at++) {
      if (sql.charAt(at) > ' ') {
        masked.append(' ');
        return;
      }
    }
    masked.append(sql, done, tokens.start());
  }

  private boolean isLetter(int at) {
    return at >= 0 && at < sql.length() && Character.isLetter(sql.charAt(at));
  }

  private boolean isDigit(int at) {
    return at < sql.length() && Character.isDigit(sql.charAt(at));
  }
}
