package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Failure;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Points in time, as they are typed on the command line. */
public final class Moment {
  private static final Pattern GENERATED_RUN = Pattern.compile("(\\d{8}T\\d{6}Z)-\\p{XDigit}+");

  private static final DateTimeFormatter DATE_AND_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][XX]")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Moment() {}

  public static Instant parse(String option, String text, ZoneId zone) {
    OptionalLong ago = Lengths.millisIn(text);
    if (ago.isPresent()) {
      return Instant.now().minusMillis(ago.getAsLong());
    }
    try {
      TemporalAccessor time =
          DATE_AND_TIME.parseBest(
              text.replaceFirst("^\\d{4}-\\d\\d$", "$0-01").replaceFirst(" ", "T").replace(" ", ""),
              OffsetDateTime::from,
              LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.atZone(zone).toInstant()
          : Instant.from(time);
    } catch (DateTimeException e) {
      throw Failure.badInput(
          option
              + " \""
              + text
              + "\" is not a time. Try 30s, 90m, 12h, 7d, 2027-01, 2027-01-02 or 2027-01-02T14:30.");
    }
  }

  /** A time before the first query of a run, if its ID is one that the agent made. */
  public static @Nullable Instant before(@Nullable String run) {
    Matcher generated = GENERATED_RUN.matcher(run == null ? "" : run);
    try {
      return generated.matches()
          ? OffsetDateTime.parse(
                  generated.group(1),
                  DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT))
              .toInstant()
              .minus(Duration.ofHours(1)) // The job's clock may be ahead of Snowflake's.
          : null;
    } catch (DateTimeException e) {
      return null;
    }
  }
}
