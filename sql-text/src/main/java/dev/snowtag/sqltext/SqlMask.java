package dev.snowtag.sqltext;

/**
 * Takes the values out of SQL. Comments go, and each literal, URL, staged path or secret becomes a
 * {@code ?}. A body in SQL is masked in turn, and any other body becomes its digest.
 *
 * <p>A stray apostrophe makes part of a value look like code. So where the quotes are in doubt, the
 * text ends in {@code ? …} at its first string.
 */
public final class SqlMask {
  private SqlMask() {}

  /**
   * Where the quotes pair up but one touches a word, as in {@code date'2020-01-01'}, the digest of
   * the whole shape follows the cut. {@link Shape#of} reads it back.
   */
  public static String of(String sql) {
    return of(new MaskedSql(sql));
  }

  /** For SQL that may be malformed, in which any word after a quote may be part of a value. */
  public static String upToFirstString(String sql) {
    MaskedSql masked = new MaskedSql(sql);
    return masked.hasString() ? masked.cut() : masked.text();
  }

  /**
   * For a message to the author of the SQL, who needs its other values. Only a password, a key or
   * the like becomes {@code '***'}, also within {@code $$}.
   */
  public static String withoutSecrets(String sql) {
    StringBuilder shown = new StringBuilder();
    SecretValues secrets = new SecretValues(sql);
    SqlTokens tokens = new SqlTokens(sql);
    int copied = 0;
    while (!tokens.atEnd()) {
      int secretString = tokens.isString() && secrets.expectsSecret() ? tokens.end() : 0;
      int end = Math.max(secretString, secrets.next(tokens));
      if (end > 0) {
        shown.append(sql, copied, tokens.start()).append("'***'");
        copied = end;
      } else if (tokens.isString() && sql.startsWith("$$", tokens.start())) {
        shown.append(sql, copied, tokens.start());
        shown.append("$$").append(withoutSecrets(tokens.unquoted())).append("$$");
        copied = tokens.end();
      }
      tokens.resumeAt(Math.max(end, tokens.end()));
    }
    // What follows a quote that is never closed may be any value.
    shown.append(sql, copied, tokens.start());
    return tokens.start() < sql.length() ? shown.append("'***").toString() : shown.toString();
  }

  static String of(MaskedSql masked) {
    if (masked.isQuoteOpen()) {
      return masked.cut();
    } else if (masked.touchesWord()) {
      return masked.cut() + " #" + new Shaper(masked.text()).shape().digest();
    }
    return masked.text();
  }
}
