package dev.snowtag.cli.source;

import java.time.Instant;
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
}
