package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Template.fill;
import static dev.snowtag.emulator.internal.sql.functions.Timestamps.epochMicros;
import static dev.snowtag.emulator.internal.sql.functions.Timestamps.temporal;
import static dev.snowtag.emulator.internal.sql.functions.Timestamps.wallClock;
import static dev.snowtag.emulator.internal.sql.functions.Timestamps.withWallClock;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;

/** Functions on dates, times and timestamps. Weeks start on Monday and are numbered as in ISO. */
final class DateFunctions {
  private static final SqlType CLOCK = SqlType.TIMESTAMP_NTZ;

  private DateFunctions() {}

  static void register(Registry registry) {
    registry.addTable(
        """
        DAYNAME(clock) varchar(3): strftime($1, '%a')
        MONTHNAME(clock) varchar(3): strftime($1, '%b')
        NEXT_DAY(date, text) date: ($1 + CAST((sf_weekday($2) - isodow($1) + 6) % 7 + 1 AS INTEGER))
        PREVIOUS_DAY(date, text) date: ($1 - CAST((isodow($1) - sf_weekday($2) + 6) % 7 + 1 AS INTEGER))
        MONTHS_BETWEEN(clock, clock) number(27,6): CAST(date_diff('month', $2, $1) + if(day($1) = day($2) OR (sf_ends_month($1) AND sf_ends_month($2)), 0, (epoch($1) - epoch(date_trunc('month', $1)) - epoch($2) + epoch(date_trunc('month', $2))) / 2678400) AS DECIMAL(27,6))
        DATE_FROM_PARTS|DATEFROMPARTS(int32, int32, int32) date: CAST(make_date($1, 1, 1) + to_months($2 - 1) + to_days($3 - 1) AS DATE)
        """);
    registry.add(
        "YEAR QUARTER MONTH WEEK WEEKOFYEAR WEEKISO DAY DAYOFMONTH DAYOFWEEK DAYOFWEEKISO DAYOFYEAR"
            + " YEAROFWEEK YEAROFWEEKISO HOUR MINUTE SECOND",
        1,
        1,
        call -> extract(DatePart.named(call.function()), call.get(0)));
    registry.add("DATE_PART", 2, 2, call -> extract(part(call), call.get(1)));
    registry.add("DATE_TRUNC", 2, 2, call -> truncate(part(call), call.get(1)));
    registry.add("DATEADD TIMEADD TIMESTAMPADD", 3, 3, DateFunctions::add);
    registry.add("DATEDIFF TIMEDIFF TIMESTAMPDIFF", 3, 3, DateFunctions::difference);
    registry.add("ADD_MONTHS", 2, 2, DateFunctions::addMonths);
    registry.add("LAST_DAY", 1, 2, DateFunctions::lastDay);
    registry.add("CONVERT_TIMEZONE", 2, 3, DateFunctions::convertZone);
    registry.add(
        "TIME_FROM_PARTS TIMEFROMPARTS",
        3,
        4,
        call -> fill(SqlType.TIME, "(TIME '00:00:00' + $1)", sinceMidnight(call, 0)));
    registry.add("TIMESTAMP_FROM_PARTS TIMESTAMP_NTZ_FROM_PARTS", 2, 7, DateFunctions::fromParts);
    registry.add("TIMESTAMP_LTZ_FROM_PARTS", 6, 7, call -> Timestamps.instant(fromParts(call)));
    registry.add("TIMESTAMP_TZ_FROM_PARTS", 6, 8, DateFunctions::zonedFromParts);
  }

  private static DatePart part(Arguments call) {
    return DatePart.named(call.text(0));
  }

  /** The value as a date or time that has this part. */
  private static Value having(DatePart part, Value argument) {
    if (argument.type().is(Kind.TIME) && part.compareTo(DatePart.HOUR) < 0) {
      throw DatePart.invalid(part + " of a TIME");
    }
    return temporal(argument);
  }

  private static Value extract(DatePart part, Value argument) {
    Value time = having(part, argument);
    if (part.name().startsWith("EPOCH")) {
      int digits = part == DatePart.EPOCH_NANOSECOND ? 38 : 18;
      return fill(SqlType.number(digits, 0), part.extraction, epochMicros(time));
    }
    boolean ofZone = part.name().startsWith("TIMEZONE");
    return fill(
        SqlType.number(9, 0),
        part.extraction,
        ofZone ? Timestamps.offsetMinutes(time) : wallClock(time));
  }

  static Value truncate(DatePart part, Value argument) {
    Value time = having(part, argument);
    if (part.nanoseconds == 0) {
      return withWallClock(
          time, fill(CLOCK, "date_trunc('" + part.calendarUnit() + "', $1)", wallClock(time)));
    } else if (part.nanoseconds <= DatePart.MICROSECOND.nanoseconds) {
      return time;
    } else if (time.type().is(Kind.TIMESTAMP_LTZ)) {
      // By way of the wall clock, the hour that repeats in autumn would be ambiguous.
      return fill(time.type(), "date_trunc('" + part + "', $1)", time);
    }
    return withWallClock(time, fill(CLOCK, "date_trunc('" + part + "', $1)", wallClock(time)));
  }

  private static Value add(Arguments call) {
    DatePart part = part(call);
    Value amount = call.as(1, SqlType.INTEGER);
    Value time = having(part, call.get(2));
    if (part.nanoseconds == 0) {
      String shifted = "($1 + to_" + part.calendarUnit() + "s(CAST($2 AS INTEGER)))";
      return withWallClock(time, fill(CLOCK, shifted, wallClock(time), amount));
    }
    if (part == DatePart.NANOSECOND) {
      part = DatePart.MICROSECOND;
      amount = Nanoseconds.asMicros(amount);
    }
    String step = "to_microseconds(CAST($2 AS BIGINT) * " + part.nanoseconds / 1000 + ")";
    return switch (time.type().kind()) {
      case DATE -> fill(CLOCK, "($1 + " + step + ")", wallClock(time), amount);
      case TIMESTAMP_TZ ->
          fill(
              time.type(),
              "sf_zoned(($1).instant + " + step + ", ($1).offset_minutes)",
              time,
              amount);
      default -> fill(time.type(), "($1 + " + step + ")", time, amount);
    };
  }

  /** Counts the boundaries of the unit that lie between the two. */
  private static Value difference(Arguments call) {
    DatePart part = part(call);
    List<Value> ends = Casts.unify(List.of(having(part, call.get(1)), having(part, call.get(2))));
    if (part.nanoseconds == 0) {
      String count =
          part == DatePart.WEEK
              ? "(date_diff('day', date_trunc('week', $1), date_trunc('week', $2)) // 7)"
              : "date_diff('" + part.calendarUnit() + "', $1, $2)";
      return fill(SqlType.number(9, 0), count, wallClock(ends.get(0)), wallClock(ends.get(1)));
    }
    boolean nanos = part == DatePart.NANOSECOND;
    return fill(
        SqlType.number(nanos ? 38 : 18, 0),
        nanos
            ? "(CAST($2 - $1 AS HUGEINT) * 1000)"
            : "(sf_floor_divide($2, %1$s) - sf_floor_divide($1, %1$s))"
                .formatted(part.nanoseconds / 1000),
        epochMicros(ends.get(0)),
        epochMicros(ends.get(1)));
  }

  /** Unlike DATEADD, this keeps the last day of a month the last. */
  private static Value addMonths(Arguments call) {
    Value time = temporal(call.get(0));
    return withWallClock(
        time,
        fill(
            CLOCK,
            "if(sf_ends_month($1), $1 + to_days(1) + to_months($2) - to_days(1), $1 + to_months($2))",
            wallClock(time),
            Registry.convert(call.get(1), "int32")));
  }

  private static Value lastDay(Arguments call) {
    String unit = call.size() == 1 ? "month" : DatePart.named(call.text(1)).calendarUnit();
    return fill(
        SqlType.DATE,
        "(CAST(date_trunc('%1$s', $1) + to_%1$ss(1) AS DATE) - 1)".formatted(unit),
        wallClock(temporal(call.get(0))));
  }

  private static Value convertZone(Arguments call) {
    Value zone = call.as(0, SqlType.VARCHAR);
    if (call.size() == 2) {
      return inZone(call.as(1, SqlType.TIMESTAMP_LTZ), zone);
    }
    return fill(
        CLOCK,
        "timezone($2, timezone($1, $3))",
        zone,
        call.as(1, SqlType.VARCHAR),
        call.as(2, CLOCK));
  }

  private static Value inZone(Value instant, Value zone) {
    return fill(
        SqlType.TIMESTAMP_TZ,
        "sf_zoned($1, (epoch_us(timezone($2, $1)) - epoch_us($1)) // 60000000)",
        instant,
        zone);
  }

  private static Value fromParts(Arguments call) {
    if (call.size() == 2) {
      return fill(CLOCK, "($1 + $2)", call.as(0, SqlType.DATE), call.as(1, SqlType.TIME));
    }
    call.requireCount(6, 8);
    Value date = Functions.call("DATE_FROM_PARTS", call.get(0), call.get(1), call.get(2));
    return fill(CLOCK, "($1 + $2)", date, sinceMidnight(call, 3));
  }

  /** DuckDB's interval for the hour at that index, and the minute, second and any nanoseconds. */
  private static Value sinceMidnight(Arguments call, int hour) {
    Value nanoseconds = call.size() > hour + 3 ? call.get(hour + 3) : Value.of(0);
    return fill(
        SqlType.TIME,
        "to_microseconds((($1 * 60 + $2) * 60 + $3) * 1000000 + $4)",
        Registry.convert(call.get(hour), "int64"),
        Registry.convert(call.get(hour + 1), "int64"),
        Registry.convert(call.get(hour + 2), "int64"),
        Nanoseconds.asMicros(Registry.convert(nanoseconds, "int64")));
  }

  private static Value zonedFromParts(Arguments call) {
    if (call.size() < 8) {
      return Casts.cast(fromParts(call), SqlType.TIMESTAMP_TZ);
    }
    Value zone = call.as(7, SqlType.VARCHAR);
    return inZone(fill(SqlType.TIMESTAMP_LTZ, "timezone($1, $2)", zone, fromParts(call)), zone);
  }
}
