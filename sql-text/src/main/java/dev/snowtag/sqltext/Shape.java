package dev.snowtag.sqltext;

import org.jspecify.annotations.Nullable;

/**
 * A statement without what varies from one sending to the next: comments, literals, the lengths of
 * lists, and the generated parts of names. Two shapes are equal whatever their spacing, and the
 * letter case of their unquoted words.
 *
 * <p>SQL, its mask and its shape's text all have the same shape. Baselines store digests, so a
 * change to what is equal here is a new format of theirs.
 */
public final class Shape {
  static final int DIGEST_LENGTH = 16;

  /** Between the start of a shape that is cut short, and its digest. */
  private static final String CUT = "… #";

  /** Of a query whose text the source lacks. */
  public static final Shape UNKNOWN = new Shaper("(text hidden)").shape();

  private final String text;
  private final long digest;
  private final int longestList;

  Shape(String text, long digest, int longestList) {
    this.text = text;
    this.digest = digest;
    this.longestList = longestList;
  }

  public static Shape of(@Nullable String sql) {
    // What history has for the text of a statement that did not parse.
    if (sql == null || sql.equals("<redacted>")) {
      return UNKNOWN;
    } else if (endsInDigest(sql, CUT)) {
      int digest = sql.length() - DIGEST_LENGTH;
      Shape start = new Shaper(new MaskedSql(sql.substring(0, digest - CUT.length())).text()).cut();
      return cut(start.text, Long.parseUnsignedLong(sql.substring(digest), 16), start.longestList);
    }
    MaskedSql masked = new MaskedSql(sql);
    if (masked.touchesWord()) {
      return of(SqlMask.of(masked));
    }
    Shaper shaper = new Shaper(masked.text());
    // History cuts a long text anywhere, and most long texts are lists.
    return masked.isQuoteOpen() && !shaper.endsInList() ? of(masked.cut()) : shaper.shape();
  }

  /** One line, as it was sent. It holds no value, and so may be shared. */
  public String text() {
    return text;
  }

  /** Sixteen hex digits, which are the same for equal shapes in every release. */
  public String digest() {
    return hex(digest);
  }

  /** The most items of one list or chain of ORs that counted as one: 25 for a batch of 25 keys. */
  public int longestList() {
    return longestList;
  }

  /**
   * The text in about this many characters, of which {@link #of} gives this shape again. One that
   * is cut ends in the digest.
   */
  public String cutTo(int length) {
    if (text.length() <= length && of(text).equals(this)) {
      return text;
    }
    // Only whole tokens, and none of an earlier cut.
    SqlTokens tokens = new SqlTokens(text);
    int end = 0;
    int room = length - CUT.length() - DIGEST_LENGTH - 1;
    for (; !tokens.atEnd() && !tokens.is("…") && tokens.end() <= room; tokens.advance()) {
      end = tokens.end();
    }
    return cut(text.substring(0, end), digest, longestList).text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape && ((Shape) other).digest == digest;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(digest);
  }

  @Override
  public String toString() {
    return text;
  }

  private static Shape cut(String start, long digest, int longestList) {
    return new Shape((start + " " + CUT + hex(digest)).trim(), digest, longestList);
  }

  static String hex(long digest) {
    String digits = Long.toHexString(digest);
    return "0000000000000000".substring(digits.length()) + digits;
  }

  static boolean endsInDigest(String text, String mark) {
    int start = text.length() - DIGEST_LENGTH;
    boolean found = text.startsWith(mark, start - mark.length());
    for (int at = start; found && at < text.length(); at++) {
      found = "0123456789abcdef".indexOf(text.charAt(at)) >= 0;
    }
    return found;
  }
}
