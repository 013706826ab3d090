package dev.snowtag.cli.source;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The time from {@code since} on, and before {@code until}. */
public record Period(Instant since, Instant until) {
  private static final Instant FAR_FUTURE = Instant.parse("2250-01-01T00:00:00Z");

  /** An end that is not given is open. */
  public static Period between(@Nullable Instant since, @Nullable Instant until) {
    return new Period(since == null ? Instant.EPOCH : since, until == null ? FAR_FUTURE : until);
  }

  /** With these times in place of open ends. */
  public Period closedBy(Instant first, Instant last) {
    return new Period(
        since.equals(Instant.EPOCH) ? first : since, until.equals(FAR_FUTURE) ? last : until);
  }

  /** The period that ends where this one starts: as many whole months or days, else as long. */
  public Period before(ZoneId zone) {
    ZonedDateTime from = since.atZone(zone);
    ZonedDateTime to = until.atZone(zone);
    Instant start = since.minus(Duration.between(from, to));
    if (from.toLocalTime().equals(LocalTime.MIDNIGHT)
        && to.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      ChronoUnit unit =
          from.getDayOfMonth() == 1 && to.getDayOfMonth() == 1
              ? ChronoUnit.MONTHS
              : ChronoUnit.DAYS;
      start = from.minus(unit.between(from, to), unit).toInstant();
    }
    return new Period(start, since);
  }
}
