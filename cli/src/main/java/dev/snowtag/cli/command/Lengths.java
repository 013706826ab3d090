package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Failure;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, as options take them. */
public final class Lengths {
  private static final Pattern LENGTH = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|h|d|w)");
  private static final Map<String, Integer> UNITS =
      Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000, "w", 604_800_000);

  private Lengths() {}

  public static long millis(String option, String text) {
    return millisIn(text)
        .orElseThrow(
            () ->
                Failure.badInput(
                    option
                        + " needs a number and a unit, such as 500ms, 90s, 10m or 2h, not \""
                        + text
                        + "\"."));
  }

  /** Empty where the text is no length. */
  static OptionalLong millisIn(String text) {
    Matcher length = LENGTH.matcher(text.strip().toLowerCase(Locale.ROOT));
    return length.matches()
        ? OptionalLong.of(
            Math.round(
                Double.parseDouble(length.group(1)) * UNITS.getOrDefault(length.group(2), 1)))
        : OptionalLong.empty();
  }
}
