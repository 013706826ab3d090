package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves between dates, times and the three timestamps, which DuckDB holds to the microsecond. */
final class Timestamps {
  private static final int MICROSECOND_SCALE = 6;
  private static final int NANOSECOND_SCALE = 9;
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d(?:[ T](?:[01]\\d|2[0-3]):\\d\\d:\\d\\d(?:\\.\\d+)?)?)"
              + "(?<offset>(?<!-\\d\\d) ?(?:Z|(?<hours>[+-]\\d\\d):?(?<minutes>\\d\\d)))?");

  private Timestamps() {}

  /**
   * Converts a literal in the usual spelling, or gives null. DuckDB plans this far faster than the
   * macros for any text, which counts in a long VALUES clause.
   */
  static @Nullable Value ofLiteral(String text, SqlType to) {
    Matcher parts = ISO.matcher(text);
    if (!(to.is(Kind.DATE) || to.isTimestamp()) || !parts.matches()) {
      return null;
    }
    SqlType local = to.is(Kind.DATE) ? to : SqlType.TIMESTAMP_NTZ;
    Value clock = fill(local, "CAST($1 AS " + local.storage() + ")", Value.of(parts.group(1)));
    if (parts.group("offset") == null || to.is(Kind.DATE) || to.is(Kind.TIMESTAMP_NTZ)) {
      return Casts.cast(clock, to);
    }
    String hours = Objects.requireNonNullElse(parts.group("hours"), "+00");
    String minutes = Objects.requireNonNullElse(parts.group("minutes"), "00");
    String instant = "CAST('" + parts.group(1) + hours + ":" + minutes + "' AS TIMESTAMPTZ)";
    int offset = Integer.parseInt(hours) * 60 + Integer.parseInt(hours.charAt(0) + minutes);
    String zoned = "struct_pack(instant := " + instant + ", offset_minutes := " + offset + ")";
    return truncated(new Value(to.is(Kind.TIMESTAMP_TZ) ? zoned : instant, to));
  }

  /** The value as a date, time or timestamp; text becomes a TIMESTAMP_NTZ. */
  static Value temporal(Value value) {
    return value.type().isTemporal() ? value : Casts.coerce(value, SqlType.TIMESTAMP_NTZ);
  }

  /** What a clock shows in the value's own zone, as a TIMESTAMP_NTZ; a time falls in 1970. */
  static Value wallClock(Value value) {
    String template =
        switch (value.type().kind()) {
          case TIMESTAMP_NTZ -> "$1";
          case TIME -> "(DATE '1970-01-01' + $1)";
          case TIMESTAMP_TZ ->
              "make_timestamp(epoch_us(CAST(($1).instant AS TIMESTAMPTZ)) + ($1).offset_minutes * 60000000::BIGINT)";
          default -> "CAST($1 AS TIMESTAMP)";
        };
    return fill(SqlType.TIMESTAMP_NTZ, template, value);
  }

  /** The moment, as a TIMESTAMP_LTZ; a value with no zone is in the session's. */
  static Value instant(Value value) {
    String template =
        switch (value.type().kind()) {
          case TIMESTAMP_LTZ -> "$1";
          case TIMESTAMP_TZ -> "CAST(($1).instant AS TIMESTAMPTZ)";
          default -> "CAST($1 AS TIMESTAMPTZ)";
        };
    return fill(SqlType.TIMESTAMP_LTZ, template, value);
  }

  /** Microseconds since 1970; a value with no zone counts as UTC. */
  static Value epochMicros(Value value) {
    return fill(
        SqlType.number(18, 0), "epoch_us($1)", hasZone(value) ? instant(value) : wallClock(value));
  }

  static Value offsetMinutes(Value value) {
    String template =
        switch (value.type().kind()) {
          case TIMESTAMP_LTZ -> "(date_part('timezone', $1) // 60)";
          case TIMESTAMP_TZ -> "($1).offset_minutes";
          default -> "(0 * epoch_us($1))";
        };
    return fill(SqlType.number(9, 0), template, value);
  }

  static boolean hasZone(Value value) {
    return value.type().is(Kind.TIMESTAMP_LTZ) || value.type().is(Kind.TIMESTAMP_TZ);
  }

  /** A value of the original's type and zone whose clock shows the given TIMESTAMP_NTZ. */
  static Value withWallClock(Value original, Value wallClock) {
    return original.type().is(Kind.TIMESTAMP_TZ)
        ? atOffset(wallClock, offsetMinutes(original))
        : Casts.cast(wallClock, original.type());
  }

  static Value atOffset(Value wallClock, Value offsetMinutes) {
    return fill(
        SqlType.TIMESTAMP_TZ,
        "sf_zoned(make_timestamptz(epoch_us($1) - $2 * 60000000::BIGINT), $2)",
        wallClock,
        offsetMinutes);
  }

  /** The timestamp so long after 1970 began in UTC, in seconds with that many decimal places. */
  static Value ofEpoch(Value count, int scale, SqlType type) {
    Value micros =
        Nanoseconds.areKeptBy(type) && scale + count.type().scale() > MICROSECOND_SCALE
            ? Nanoseconds.asMicros(shifted(count, NANOSECOND_SCALE - scale))
            : shifted(count, MICROSECOND_SCALE - scale);
    return type.is(Kind.TIMESTAMP_NTZ)
        ? truncated(fill(type, "make_timestamp(CAST($1 AS BIGINT))", micros))
        : Casts.cast(
            fill(SqlType.TIMESTAMP_LTZ, "make_timestamptz(CAST($1 AS BIGINT))", micros), type);
  }

  private static Value shifted(Value number, int places) {
    Value factor = Value.of(BigDecimal.ONE.scaleByPowerOfTen(places));
    return Functions.call("FLOOR", Arithmetic.multiply(number, factor));
  }

  static Value convert(Value value, SqlType to) {
    SqlType from = value.type();
    if (from.kind() == to.kind()) {
      return truncated(new Value(value.sql(), to));
    } else if (from.is(Kind.NUMBER) && to.isTimestamp()) {
      return ofEpoch(value, 0, to);
    } else if (!from.isTimestamp() && !(from.is(Kind.DATE) && to.isTimestamp())) {
      throw Casts.impossible(from, to);
    }
    return truncated(
        switch (to.kind()) {
          case DATE, TIME -> fill(to, "CAST($1 AS " + to.storage() + ")", wallClock(value));
          case TIMESTAMP_NTZ -> fill(to, "$1", wallClock(value));
          case TIMESTAMP_LTZ -> fill(to, "$1", instant(value));
          case TIMESTAMP_TZ ->
              fill(to, "sf_zoned($1, date_part('timezone', $1) // 60)", instant(value));
          default -> throw Casts.impossible(from, to);
        });
  }

  /** Drops the fractions of a second that the value's type has no digits for. */
  static Value truncated(Value value) {
    SqlType type = value.type();
    if (!(type.isTimestamp() || type.is(Kind.TIME)) || type.scale() >= MICROSECOND_SCALE) {
      return value;
    }
    String unit = "1" + "0".repeat(MICROSECOND_SCALE - type.scale());
    String cut = "(%1$s - to_microseconds(microsecond(%1$s) %% " + unit + "))";
    return fill(
        type,
        type.is(Kind.TIMESTAMP_TZ)
            ? "sf_zoned(" + cut.formatted("($1).instant") + ", ($1).offset_minutes)"
            : cut.formatted("$1"),
        value);
  }
}
