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

  static String of(MaskedSql masked) {
    if (masked.isQuoteOpen()) {
      return masked.cut();
    } else if (masked.touchesWord()) {
      return masked.cut() + " #" + new Shaper(masked.text()).shape().digest();
    }
    return masked.text();
  }
}
