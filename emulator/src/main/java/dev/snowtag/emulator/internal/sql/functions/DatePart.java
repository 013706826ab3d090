package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.util.Locale;

/** A part of a date or time, with the names that Snowflake has for it. */
enum DatePart {
  YEAR("y yy yyy yyyy yr years yrs", "year($1)", 0),
  QUARTER("q qtr qtrs quarters", "quarter($1)", 0),
  MONTH("mm mon mons months", "month($1)", 0),
  WEEK("w wk weeks weekofyear woy wy weekiso week_iso weekofyeariso", "week($1)", 0),
  DAY("d dd days dayofmonth", "day($1)", 0),
  DAYOFWEEK("weekday dow dw", "dayofweek($1)", 0),
  DAYOFWEEKISO("weekday_iso dow_iso dw_iso dayofweek_iso", "isodow($1)", 0),
  DAYOFYEAR("yearday doy dy", "dayofyear($1)", 0),
  YEAROFWEEK("yearofweekiso", "isoyear($1)", 0),
  HOUR("h hh hr hours hrs", "hour($1)", 3_600_000_000_000L),
  MINUTE("m mi min minutes mins", "minute($1)", 60_000_000_000L),
  SECOND("s sec seconds secs", "second($1)", 1_000_000_000),
  MILLISECOND("ms msec milliseconds", "(millisecond($1) % 1000)", 1_000_000),
  MICROSECOND("us usec microseconds", "(microsecond($1) % 1000000)", 1_000),
  NANOSECOND(
      "ns nsec nanosec nsecond nanoseconds nanosecs nseconds",
      "(microsecond($1) % 1000000 * 1000)",
      1),
  EPOCH_SECOND("epoch epoch_seconds", "sf_floor_divide($1, 1000000)", 0),
  EPOCH_MILLISECOND("epoch_milliseconds", "sf_floor_divide($1, 1000)", 0),
  EPOCH_MICROSECOND("epoch_microseconds", "$1", 0),
  EPOCH_NANOSECOND("epoch_nanoseconds", "(CAST($1 AS HUGEINT) * 1000)", 0),
  TIMEZONE_HOUR("tzh", "($1 // 60)", 0),
  TIMEZONE_MINUTE("tzm", "($1 % 60)", 0);

  private final String aliases;

  /** Takes the part from a wall clock, from epoch microseconds, or from an offset in minutes. */
  final String extraction;

  /** The part's fixed length, or 0 if it depends on the calendar. */
  final long nanoseconds;

  DatePart(String aliases, String extraction, long nanoseconds) {
    this.aliases = " " + aliases + " ";
    this.extraction = extraction;
    this.nanoseconds = nanoseconds;
  }

  static DatePart named(String name) {
    for (DatePart part : values()) {
      if (part.name().equalsIgnoreCase(name)
          || part.aliases.contains(" " + name.toLowerCase(Locale.ROOT) + " ")) {
        return part;
      }
    }
    throw invalid(name);
  }

  /** The name of a part from YEAR to DAY, as DuckDB has it. */
  String calendarUnit() {
    if (compareTo(DAY) > 0) {
      throw invalid(name());
    }
    return name().toLowerCase(Locale.ROOT);
  }

  static SqlError invalid(String name) {
    return SqlError.compilation(
        ErrorCode.INVALID_DATE_PART, "[" + name + "] is not a valid date/time component.");
  }
}
