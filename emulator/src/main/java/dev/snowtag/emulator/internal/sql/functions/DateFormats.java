package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes and reads dates and times in Snowflake's format models, such as {@code YYYY-MM-DD}. */
final class DateFormats {
  private static final Pattern ELEMENT =
      Pattern.compile(
          "\"[^\"]*\"|YYYY|UUUU|YY|MMMM|MON|MM|DD|DY|HH24|HH12|HH|AM|PM|MI|SS|FF\\d?|TZH:?TZM|TZH|.",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Map<String, String> SPECIFIERS =
      Map.ofEntries(
          Map.entry("YYYY", "%Y"),
          Map.entry("UUUU", "%Y"),
          Map.entry("YY", "%y"),
          Map.entry("MMMM", "%B"),
          Map.entry("MON", "%b"),
          Map.entry("MM", "%m"),
          Map.entry("DD", "%d"),
          Map.entry("DY", "%a"),
          Map.entry("HH24", "%H"),
          Map.entry("HH", "%H"),
          Map.entry("HH12", "%I"),
          Map.entry("AM", "%p"),
          Map.entry("PM", "%p"),
          Map.entry("MI", "%M"),
          Map.entry("SS", "%S"));

  private DateFormats() {}

  static Value format(Value time, String model) {
    List<String> pieces = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (String element : elements(model)) {
      String name = element.toUpperCase(Locale.ROOT);
      if (!name.startsWith("FF") && !name.startsWith("TZH")) {
        run.append(specifier(element));
        continue;
      }
      pieces.add(strftime(run.toString()));
      run.setLength(0);
      if (name.startsWith("FF")) {
        String digits = name.equals("FF") ? "9" : name.substring(2);
        pieces.add("left(strftime($1, '%f000'), " + digits + ")");
      } else {
        String minutes = name.equals("TZH") ? "" : name.contains(":") ? ":{2:02d}" : "{2:02d}";
        pieces.add(
            "CASE WHEN $2 = 0 THEN 'Z' ELSE format('{0}{1:02d}%s', if($2 < 0, '-', '+'), abs($2) // 60, abs($2) %% 60) END"
                .formatted(minutes));
      }
    }
    pieces.add(strftime(run.toString()));
    return fill(
        SqlType.VARCHAR,
        "(" + String.join(" || ", pieces) + ")",
        Timestamps.wallClock(time),
        Timestamps.offsetMinutes(time));
  }

  static Value parse(Value text, String model, SqlType to, boolean orNull) {
    StringBuilder pattern = new StringBuilder();
    boolean hasZone = false;
    for (String element : elements(model)) {
      String name = element.toUpperCase(Locale.ROOT);
      hasZone |= name.startsWith("TZH");
      pattern.append(
          name.startsWith("FF") ? "%f" : name.startsWith("TZH") ? "%z" : specifier(element));
    }
    // DuckDB reads neither Z as an offset nor more than six digits of a fraction.
    String input = hasZone ? "regexp_replace(trim($1), 'Z$', '+00')" : "trim($1)";
    String attempt = "try_strptime(regexp_replace(" + input + ", '(\\.\\d{6})\\d+', '\\1'), $2)";
    if (elements(model).stream().anyMatch("YY"::equalsIgnoreCase)) {
      // Snowflake's century starts in 1970, and DuckDB's in 1969.
      attempt = "(%1$s + to_years(if(year(%1$s) = 1969, 100, 0)))".formatted(attempt);
    }
    String parsed =
        Nanoseconds.guarded(
            orNull
                ? attempt
                : Casts.orFailure(
                    attempt, hasZone ? SqlType.TIMESTAMP_LTZ : SqlType.TIMESTAMP_NTZ, to),
            to);
    Value time =
        fill(
            hasZone ? SqlType.TIMESTAMP_TZ : SqlType.TIMESTAMP_NTZ,
            hasZone ? "sf_zoned(" + parsed + ", sf_text_offset($1))" : parsed,
            text,
            patterns(pattern.toString()));
    return Casts.cast(time, to);
  }

  /** MON and MMMM each read both the short and the full name of a month. */
  private static Value patterns(String pattern) {
    Stream<String> both =
        Stream.of(pattern.replaceAll("(?<!%)%B", "%b"), pattern.replaceAll("(?<!%)%b", "%B"));
    String list = both.distinct().map(Value::quote).collect(Collectors.joining(", ", "[", "]"));
    return new Value(list, SqlType.ARRAY, pattern);
  }

  private static String strftime(String pattern) {
    // A dollar sign of the user's must not read as a place in the template.
    return pattern.isEmpty()
        ? "''"
        : "strftime($1, " + Value.quote(pattern).replace("$", "$' || '") + ")";
  }

  private static List<String> elements(String model) {
    return ELEMENT.matcher(model).results().map(MatchResult::group).toList();
  }

  private static String specifier(String element) {
    if (element.matches("(?i)[YMDHSP]")) {
      throw SqlError.unsupported(
          "the date format element " + element + "; put a letter in double quotes");
    }
    String literal = element.replace("\"", "").replace("%", "%%");
    return SPECIFIERS.getOrDefault(element.toUpperCase(Locale.ROOT), literal);
  }
}
