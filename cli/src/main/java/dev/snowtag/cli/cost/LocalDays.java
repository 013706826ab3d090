package dev.snowtag.cli.cost;

import dev.snowtag.cli.source.Period;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A zone's days, in SQL. Its offsets are spelt out, as Snowflake knows only zones with names. */
public final class LocalDays {
  /** An open period is cut to the years in which history can have been written. */
  private static final Instant EARLIEST = Instant.parse("2015-01-01T00:00:00Z");

  private static final Duration CLOCK_ERROR = Duration.ofDays(731);

  private final ZoneOffset first;
  private final List<ZoneOffsetTransition> changes = new ArrayList<>();

  public LocalDays(ZoneId zone, Period period) {
    ZoneRules rules = zone.getRules();
    Instant from = period.since().isBefore(EARLIEST) ? EARLIEST : period.since();
    Instant horizon = Instant.now().plus(CLOCK_ERROR);
    first = rules.getOffset(from);
    for (ZoneOffsetTransition change = rules.nextTransition(from);
        change != null
            && change.getInstant().isBefore(period.until())
            && change.getInstant().isBefore(horizon);
        change = rules.nextTransition(change.getInstant())) {
      changes.add(change);
    }
  }

  /** The number of the local day, from 1970, at a column of milliseconds. */
  String dayAt(String millis) {
    StringBuilder offset = new StringBuilder();
    changes.stream()
        .sorted(Comparator.reverseOrder())
        .forEach(
            change ->
                offset.append(
                    " WHEN %s >= %s THEN %s"
                        .formatted(
                            millis,
                            change.getInstant().toEpochMilli(),
                            change.getOffsetAfter().getTotalSeconds())));
    String seconds =
        changes.isEmpty()
            ? String.valueOf(first.getTotalSeconds())
            : "CASE" + offset + " ELSE " + first.getTotalSeconds() + " END";
    return "FLOOR((%s + 1000 * (%s))::FLOAT / 86400000)::NUMBER(9)".formatted(millis, seconds);
  }

  /** A length of time of which every midnight is a multiple. */
  public long cellMillis() {
    boolean wholeHours =
        Stream.concat(Stream.of(first), changes.stream().map(ZoneOffsetTransition::getOffsetAfter))
            .allMatch(offset -> offset.getTotalSeconds() % 3600 == 0);
    return Duration.ofMinutes(wholeHours ? 60 : 15).toMillis();
  }
}
