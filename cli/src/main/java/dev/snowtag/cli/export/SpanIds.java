package dev.snowtag.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** IDs are hashes, so that exporting a query twice gives the same spans twice and not new ones. */
final class SpanIds {
  static final int TRACE_DIGITS = 32;
  static final int SPAN_DIGITS = 16;

  private static final HexFormat HEX = HexFormat.of();

  private SpanIds() {}

  static String span(String key) {
    return HEX.toHexDigits(hash(key).getLeastSignificantBits());
  }

  static String trace(String key) {
    return HEX.toHexDigits(hash(key).getMostSignificantBits()) + span(key);
  }

  /** An ID of only zeros stands for none. */
  static boolean isValid(@Nullable String id, int digits) {
    if (id == null || id.length() != digits) {
      return false;
    }
    boolean isZero = true;
    for (int i = 0; i < digits; i++) {
      char digit = id.charAt(i);
      if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'f')) {
        return false;
      }
      isZero &= digit == '0';
    }
    return !isZero;
  }

  private static UUID hash(String key) {
    return UUID.nameUUIDFromBytes(key.getBytes(UTF_8));
  }
}
