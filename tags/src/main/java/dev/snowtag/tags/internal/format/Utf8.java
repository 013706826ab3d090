package dev.snowtag.tags.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Sizes of text on the wire. */
public final class Utf8 {
  private static final int MAX_FOREIGN_BYTES = 200;

  private Utf8() {}

  static int length(String text) {
    return text.getBytes(UTF_8).length;
  }

  static boolean fits(String text) {
    return text.length() <= TagFormat.MAX_BYTES / 3 || length(text) <= TagFormat.MAX_BYTES;
  }

  /** A value that Snowtag has read from the job, cut to a tenth of a tag with a mark. */
  public static String abbreviate(String text) {
    if (text.length() <= MAX_FOREIGN_BYTES / 3) {
      return text;
    }
    String start = text.substring(0, Math.min(text.length(), MAX_FOREIGN_BYTES + 1));
    return length(start) <= MAX_FOREIGN_BYTES ? text : clip(start, MAX_FOREIGN_BYTES - 3) + "…";
  }

  /** The longest start of the text that fits, cut between code points. */
  static String clip(String text, int maxBytes) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length <= maxBytes) {
      return text;
    }
    int end = maxBytes;
    while ((bytes[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, UTF_8);
  }
}
