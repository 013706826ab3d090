package dev.snowtag.cli.source.files;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file's timestamps, as Snowflake writes them and as spreadsheets save them. */
final class Timestamps {
  /** A timestamp without its seconds. */
  private static final Pattern MINUTE =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?"
              + "(?<a>\\d+|[a-z]+)(?<mark>[-/.\\h])\\h*(?<b>\\d+|[a-z]+)[-/.,\\h]+(?<c>\\d+)"
              + "(?:T|,?\\h+(?:at\\h+)?)(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
              + "\\h*(?<half>[ap]m)?\\h*(?<zone>\\S+)?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern EPOCH = Pattern.compile("\\d{13}|\\d{10}(\\.\\d+)?");
  private static final int MAX_REMEMBERED = 200_000;

  private final ZoneId zone;
  private final @Nullable DateOrder given;
  private @Nullable DateOrder proven;
  private @Nullable String firstGuess;

  /** A busy history has many queries a minute, and only the first pays for the calendar. */
  private final Map<String, Long> minutes = new HashMap<>();

  /**
   * @param zone for a timestamp that has none
   * @param order null to learn it from the file; until then the month is taken to be first
   */
  Timestamps(ZoneId zone, @Nullable DateOrder order) {
    this.zone = zone;
    this.given = order;
  }

  long epochMillis(String text) {
    int colon = text.indexOf(':') + 3;
    if (colon < 3
        || !text.startsWith(":", colon)
        || !isDigit(text, colon + 1)
        || !isDigit(text, colon + 2)) {
      return withoutSeconds(text);
    }
    long millis = Integer.parseInt(text, colon + 1, colon + 3, 10) * 1000L;
    int end = colon + 3;
    if ((text.startsWith(".", end) || text.startsWith(",", end)) && isDigit(text, end + 1)) {
      end++;
      for (long unit = 100; isDigit(text, end); end++, unit /= 10) {
        millis += (text.charAt(end) - '0') * unit;
      }
    }
    if (minutes.size() > MAX_REMEMBERED) {
      minutes.clear();
    }
    return millis
        + minutes.computeIfAbsent(text.substring(0, colon) + text.substring(end), this::minute);
  }

  /** The order that the file turned out to have, if earlier dates were read in the other one. */
  @Nullable DateOrder correction() {
    return firstGuess != null && proven == DateOrder.DMY ? proven : null;
  }

  /** A date whose day and month nothing in the file tells apart. */
  @Nullable String ambiguousDate() {
    return proven == null ? firstGuess : null;
  }

  private static long withoutSeconds(String text) {
    if (EPOCH.matcher(text).matches()) {
      return text.length() == 13 && !text.contains(".")
          ? Long.parseLong(text)
          : Math.round(Double.parseDouble(text) * 1000);
    }
    throw new BadCell(
        "is not a date with hours, minutes and seconds. If a spreadsheet cut it short, format the"
            + " column as yyyy-mm-dd hh:mm:ss.000 and save again");
  }

  private long minute(String text) {
    Matcher parts = MINUTE.matcher(text);
    try {
      if (!parts.matches()) {
        throw new DateTimeException(text);
      }
      int hour = Integer.parseInt(parts.group("hour"));
      String half = parts.group("half");
      if (half != null) {
        hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
      }
      String named = parts.group("zone");
      return date(parts)
          .atTime(hour, Integer.parseInt(parts.group("minute")))
          .atZone(named == null ? zone : ZoneId.of(named))
          .toInstant()
          .toEpochMilli();
    } catch (DateTimeException | NumberFormatException e) {
      throw new BadCell("is not a timestamp such as 2027-01-02 14:44:15.120 -0800");
    }
  }

  private LocalDate date(Matcher parts) {
    String a = parts.group("a");
    String b = parts.group("b");
    int c = Integer.parseInt(parts.group("c"));
    if (a.length() == 4 && isDigit(a, 0)) {
      return LocalDate.of(Integer.parseInt(a), month(b), c);
    }
    boolean dayFirst =
        isDigit(a, 0)
            && (!isDigit(b, 0)
                || (given == null && parts.group("mark").equals("."))
                || order(a, b, text(parts)) == DateOrder.DMY);
    return LocalDate.of(
        c < 100 ? 2000 + c : c, month(dayFirst ? b : a), Integer.parseInt(dayFirst ? a : b));
  }

  private static String text(Matcher parts) {
    return parts.group().substring(parts.start("a"), parts.end("c"));
  }

  private DateOrder order(String a, String b, String date) {
    DateOrder known = given == null ? proven : given;
    if (known != null) {
      return known;
    }
    int first = Integer.parseInt(a);
    int second = Integer.parseInt(b);
    if (first > 12 || second > 12) {
      proven = first > 12 ? DateOrder.DMY : DateOrder.MDY;
      return proven;
    }
    if (first != second && firstGuess == null) {
      firstGuess = date;
    }
    return DateOrder.MDY;
  }

  private static Month month(String text) {
    if (isDigit(text, 0)) {
      return Month.of(Integer.parseInt(text));
    }
    return Arrays.stream(Month.values())
        .filter(
            month -> text.length() >= 3 && month.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(text));
  }

  private static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }
}
