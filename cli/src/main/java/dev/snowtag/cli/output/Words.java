package dev.snowtag.cli.output;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as people like to read them. */
public final class Words {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Pattern WHITESPACE = Pattern.compile("[\\s\\v]+");

  /** Escape sequences could redraw the terminal, and direction marks could reorder a line. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

  private Words() {}

  public static String number(@Nullable Long value) {
    return value == null ? "" : String.format(Locale.ROOT, "%,d", value);
  }

  public static String decimal(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** An amount with two decimals, or with more where its column's total is small. */
  public static String partOf(double total, double amount) {
    int decimals = total <= 0 ? 2 : 2 - (int) Math.floor(Math.log10(total));
    return decimal(amount, Math.max(2, Math.min(decimals, 9)));
  }

  /** A share from 0 to 1. */
  public static String percent(@Nullable Double share) {
    return share == null ? "" : decimal(100 * share, 1) + "%";
  }

  public static String count(long count, String one, String many) {
    return number(count) + " " + (count == 1 ? one : many);
  }

  public static String queries(long count) {
    return count(count, "query", "queries");
  }

  public static String duration(long millis) {
    long seconds = millis / 1000;
    if (seconds == 0) {
      return millis + " ms";
    }
    if (seconds < 60) {
      return BigDecimal.valueOf(millis / 100, 1) + " s";
    }
    return seconds < 3600
        ? String.format(Locale.ROOT, "%dm %02ds", seconds / 60, seconds % 60)
        : String.format(Locale.ROOT, "%dh %02dm", seconds / 3600, seconds / 60 % 60);
  }

  public static String time(long epochMillis, ZoneId zone) {
    return TIME.format(Instant.ofEpochMilli(epochMillis).atZone(zone));
  }

  /** Text from history that cannot act on a terminal. */
  public static String harmless(String text) {
    return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
  }

  public static String oneLine(@Nullable String text) {
    return text == null ? "" : harmless(WHITESPACE.matcher(text.strip()).replaceAll(" "));
  }

  public static String cut(String text, int width) {
    return text.codePointCount(0, text.length()) <= width
        ? text
        : text.substring(0, text.offsetByCodePoints(0, width - 3)) + "...";
  }
}
