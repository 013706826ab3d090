package dev.snowtag.core.internal.text;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Spells times and timestamps in the ISO forms that Snowflake detects, to the nanosecond. */
public final class Temporals {
  private Temporals() {}

  public static String format(LocalTime time) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  public static String format(LocalDateTime timestamp) {
    return timestamp.toLocalDate() + " " + format(timestamp.toLocalTime());
  }

  public static String format(OffsetDateTime timestamp) {
    ZoneOffset offset = timestamp.getOffset();
    // Snowflake's offsets are whole minutes; those of local mean time, before 1900 or so, are not.
    if (offset.getTotalSeconds() % 60 != 0) {
      return format(timestamp.withOffsetSameInstant(ZoneOffset.UTC));
    }
    return format(timestamp.toLocalDateTime())
        + (offset.equals(ZoneOffset.UTC) ? " +00:00" : " " + offset);
  }

  /** The text of a date, time or timestamp of any class that Snowflake has a type for, or null. */
  public static @Nullable String formatAny(Object value) {
    Object modern = modern(value);
    if (modern instanceof LocalDate date) {
      return date.toString();
    } else if (modern instanceof LocalTime time) {
      return format(time);
    } else if (modern instanceof LocalDateTime timestamp) {
      return format(timestamp);
    } else if (modern instanceof Instant instant) {
      return format(instant.atOffset(ZoneOffset.UTC));
    }
    return modern instanceof OffsetDateTime timestamp ? format(timestamp) : null;
  }

  /**
   * A value of {@code java.sql} as this JVM's clock shows it, in {@code java.time}; else itself.
   */
  public static Object modern(Object value) {
    if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Time time) {
      return localTime(time);
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    }
    return value instanceof ZonedDateTime timestamp ? timestamp.toOffsetDateTime() : value;
  }

  /** A value of {@code java.time} in {@code java.sql}; else itself. */
  @SuppressWarnings("JavaUtilDate") // Time.valueOf drops the milliseconds.
  public static Object legacy(Object value) {
    if (value instanceof LocalDate date) {
      return Date.valueOf(date);
    } else if (value instanceof LocalTime time) {
      return new Time(Time.valueOf(time).getTime() + time.get(ChronoField.MILLI_OF_SECOND));
    } else if (value instanceof LocalDateTime timestamp) {
      return Timestamp.valueOf(timestamp);
    } else if (value instanceof OffsetDateTime timestamp) {
      return new TimestampAtOffset(timestamp);
    }
    return value instanceof Instant instant ? Timestamp.from(instant) : value;
  }

  /** Unlike {@link Time#toLocalTime}, keeps the milliseconds. */
  @SuppressWarnings("JavaUtilDate") // Time has no other accessor for them.
  private static LocalTime localTime(Time time) {
    return time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * 1_000_000);
  }

  /** The moment, whose text shows the clock at its own offset, as the driver's values do. */
  @SuppressWarnings("JavaUtilDate") // The API's values are of java.sql.
  private static final class TimestampAtOffset extends Timestamp {
    private static final long serialVersionUID = 1;
    private final ZoneOffset offset;

    TimestampAtOffset(OffsetDateTime timestamp) {
      super(timestamp.toEpochSecond() * 1000);
      setNanos(timestamp.getNano());
      offset = timestamp.getOffset();
    }

    @Override
    public String toString() {
      String clock = format(LocalDateTime.ofInstant(toInstant(), offset));
      return getNanos() == 0 ? clock + ".0" : clock;
    }
  }
}
