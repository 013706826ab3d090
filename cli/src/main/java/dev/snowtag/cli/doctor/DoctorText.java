package dev.snowtag.cli.doctor;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.command.Version;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The doctor's checks, for people. No line is cut or wrapped, so that a grant can be copied. */
final class DoctorText {
  private static final int STATUS_WIDTH = 9;

  private DoctorText() {}

  static void print(List<Check> checks, Screen screen) {
    screen.line(
        Style.FAINT,
        "%s, Java %s, %s on %s"
            .formatted(
                new Version().getVersion()[0],
                Runtime.version().feature(),
                System.getProperty("os.name"),
                System.getProperty("os.arch")));
    screen.blank();
    int nameWidth = checks.stream().mapToInt(check -> check.name().length()).max().orElse(0) + 2;
    String indent = " ".repeat(STATUS_WIDTH + nameWidth);
    for (Check check : checks) {
      screen.line(
          style(check.status()),
          padded(check.status().toString(), STATUS_WIDTH)
              + padded(check.name(), nameWidth)
              + check.found());
      check.details().forEach(line -> screen.line(Style.PLAIN, indent + "  " + line));
      below(screen, Style.FAINT, indent, "Assumed: ", check.assumed());
      below(screen, Style.STRONG, indent, "Remedy: ", check.remedy());
    }
    screen.blank();
    screen.line(Style.STRONG, totals(checks));
  }

  private static void below(
      Screen screen, Style style, String indent, String label, @Nullable String text) {
    if (text != null) {
      (label + text).lines().forEach(line -> screen.line(style, indent + line));
    }
  }

  private static String totals(List<Check> checks) {
    return Stream.of(Check.Status.values())
        .map(status -> checks.stream().filter(it -> it.status() == status).count() + " " + status)
        .collect(joining(", ", "", "."));
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(width - text.length());
  }

  private static Style style(Check.Status status) {
    return switch (status) {
      case OK -> Style.PLAIN;
      case WARNING -> Style.NOTABLE;
      case FAILED -> Style.BAD;
      case UNKNOWN -> Style.FAINT;
    };
  }
}
