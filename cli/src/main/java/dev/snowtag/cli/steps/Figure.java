package dev.snowtag.cli.steps;

import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.steps.StepFigures.Executions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The figures of a step, each under its name in lower case. */
enum Figure {
  EXECUTIONS("EXECUTIONS"),
  FAILED("FAILED"),
  QUERIES("QUERIES"),
  QUERIES_P50("EACH P50"),
  QUERIES_P95("P95"),
  P50_MS("TIME P50"),
  P95_MS("P95"),
  CREDITS("CREDITS");

  final String heading;

  Figure(String heading) {
    this.heading = heading;
  }

  String field() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Nullable Number of(@Nullable StepFigures step) {
    if (step == null) {
      return null;
    }
    Executions known = step.executions();
    Executions some = known == null || known.count() == 0 ? null : known;
    return switch (this) {
      case EXECUTIONS -> known == null ? null : (Number) known.count();
      case FAILED -> known == null ? null : (Number) known.failed();
      case QUERIES -> step.queries();
      case QUERIES_P50 -> some == null ? null : (Number) some.queriesP50();
      case QUERIES_P95 -> some == null ? null : (Number) some.queriesP95();
      case P50_MS -> some == null ? null : (Number) some.p50Ms();
      case P95_MS -> some == null ? null : (Number) some.p95Ms();
      case CREDITS -> step.credits();
    };
  }

  /**
   * As a table shows it.
   *
   * @param allCredits decides how many decimals credits have
   */
  String text(StepFigures step, double allCredits) {
    Number value = of(step);
    if (value == null) {
      return "";
    }
    return switch (this) {
      case P50_MS, P95_MS -> Words.duration(value.longValue());
      case CREDITS -> Words.partOf(allCredits, value.doubleValue());
      default -> Words.number(value.longValue());
    };
  }
}
