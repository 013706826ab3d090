package dev.snowtag.cli.report;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;

import dev.snowtag.cli.source.Period;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The bars of the chart of cost.
 *
 * @param unit hour, day, week or month
 * @param bounds where each begins, and where the last ends
 * @param firstWhole the first that the source covers wholly. One that it cuts is never compared.
 * @param endOfWhole the index after the last such one
 */
record Periods(String unit, List<Long> bounds, int firstWhole, int endOfWhole) {
  private static final int MOST_DAYS = 100;
  private static final int MOST_WEEKS = 60;
  private static final int WEEK = 7;

  /**
   * @param spent from the first charge until just after the last
   * @param covered what the source has
   */
  static Periods of(Period spent, Period covered, ZoneId zone) {
    ChronoUnit unit = unitFor(Duration.between(spent.since(), spent.until()));
    List<Long> bounds = new ArrayList<>();
    ZonedDateTime first = startOf(spent.since().atZone(zone), unit);
    do {
      bounds.add(first.plus(bounds.size(), unit).toInstant().toEpochMilli());
    } while (bounds.get(bounds.size() - 1) < spent.until().toEpochMilli());
    String name = unit.name().toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    int last = bounds.size() - 1;
    return new Periods(
        name,
        bounds,
        bounds.get(0) < covered.since().toEpochMilli() ? 1 : 0,
        bounds.get(last) > covered.until().toEpochMilli() ? last - 1 : last);
  }

  /** The bar that this moment lies in. */
  int indexOf(long epochMillis) {
    int found = Collections.binarySearch(bounds, epochMillis);
    return found >= 0 ? found : -found - 2;
  }

  private static ChronoUnit unitFor(Duration length) {
    if (length.toDays() < 1) {
      return HOURS;
    }
    if (length.toDays() < MOST_DAYS) {
      return DAYS;
    }
    return length.toDays() < MOST_WEEKS * WEEK ? ChronoUnit.WEEKS : ChronoUnit.MONTHS;
  }

  private static ZonedDateTime startOf(ZonedDateTime time, ChronoUnit unit) {
    return switch (unit) {
      case WEEKS -> time.with(DayOfWeek.MONDAY).truncatedTo(DAYS);
      case MONTHS -> time.withDayOfMonth(1).truncatedTo(DAYS);
      default -> time.truncatedTo(unit);
    };
  }
}
