package dev.snowtag.cli.cost;

import dev.snowtag.cli.source.Period;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The parts of the calendar by which cost is shown over time. */
enum Per {
  DAY(ChronoUnit.DAYS),
  /** From Monday. */
  WEEK(ChronoUnit.WEEKS),
  MONTH(ChronoUnit.MONTHS);

  private final ChronoUnit unit;

  Per(ChronoUnit unit) {
    this.unit = unit;
  }

  /** The first day of the part that holds this one. */
  LocalDate start(LocalDate day) {
    return switch (this) {
      case DAY -> day;
      case WEEK -> day.with(DayOfWeek.MONDAY);
      case MONTH -> day.withDayOfMonth(1);
    };
  }

  LocalDate plus(LocalDate start, long parts) {
    return start.plus(parts, unit);
  }

  /** A month as 2027-01, and else the first day. */
  String label(LocalDate start) {
    return this == MONTH ? YearMonth.from(start).toString() : start.toString();
  }

  /** The whole part before the one in which a period starts. */
  Period partBefore(Period period, ZoneId zone) {
    LocalDate start = start(LocalDate.ofInstant(period.since(), zone));
    return new Period(
        plus(start, -1).atStartOfDay(zone).toInstant(), start.atStartOfDay(zone).toInstant());
  }
}
