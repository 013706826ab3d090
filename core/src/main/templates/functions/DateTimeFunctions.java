package dev.snowtag.core;

import dev.snowtag.core.types.DataTypes;

/** The {@link Functions} on dates, times and timestamps. */
final class DateTimeFunctions {
  public static Column add_months(Column start, Column numMonths) {
    return scalar("add_months", start, numMonths);
  }

  /** What the clock shows in the target zone when it shows this in the source zone. */
  public static Column convert_timezone(
      Column sourceTimeZone, Column targetTimeZone, Column sourceTimestampNtz) {
    return scalar("convert_timezone", sourceTimeZone, targetTimeZone, sourceTimestampNtz);
  }

  /** The same moment, with the target zone's offset. */
  public static Column convert_timezone(Column targetTimeZone, Column sourceTimestamp) {
    return scalar("convert_timezone", targetTimeZone, sourceTimestamp);
  }

  public static Column date_add(Integer days, Column start) {
    return dateadd("day", Column.of(days), start);
  }

  public static Column date_add(Column start, Column days) {
    return dateadd("day", days, start);
  }

  /** The value in one of Snowflake's formats, except that a lower-case {@code mm} means minutes. */
  public static Column date_format(Column col, String format) {
    return scalar("to_varchar", col.cast(DataTypes.TimestampType), format.replace("mm", "mi"));
  }

  public static Column date_from_parts(Column year, Column month, Column day) {
    return scalar("date_from_parts", year, month, day);
  }

  /** The start of the value's year, month, day or other part. */
  public static Column date_trunc(String part, Column col) {
    return scalar("date_trunc", part, col);
  }

  public static Column dateadd(String part, Column amount, Column col) {
    return scalar("dateadd", part, amount, col);
  }

  /** The count of the part's boundaries from start to end. */
  public static Column datediff(String part, Column start, Column end) {
    return scalar("datediff", part, start, end);
  }

  /** The day of the week, in three English letters. */
  public static Column dayname(Column col) {
    return scalar("dayname", col);
  }

  public static Column dayofmonth(Column col) {
    return scalar("dayofmonth", col);
  }

  /** The day of the week; by default 0 is Sunday. */
  public static Column dayofweek(Column col) {
    return scalar("dayofweek", col);
  }

  public static Column dayofyear(Column col) {
    return scalar("dayofyear", col);
  }

  /** Seconds since 1970, as the text of a timestamp. */
  public static Column from_unixtime(Column seconds) {
    return epochSeconds(seconds).cast(DataTypes.StringType);
  }

  public static Column from_unixtime(Column seconds, String format) {
    return date_format(epochSeconds(seconds), format);
  }

  /** As in Snowpark, a conversion to TIMESTAMP_TZ and no more. */
  public static Column from_utc_timestamp(Column col) {
    return scalar("to_timestamp_tz", col);
  }

  public static Column hour(Column col) {
    return scalar("hour", col);
  }

  /** The last day of the month. */
  public static Column last_day(Column col) {
    return scalar("last_day", col);
  }

  public static Column minute(Column col) {
    return scalar("minute", col);
  }

  public static Column month(Column col) {
    return scalar("month", col);
  }

  /** The month, in three English letters. */
  public static Column monthname(Column col) {
    return scalar("monthname", col);
  }

  public static Column months_between(String endColName, String startColName) {
    return scalar("months_between", named(endColName), named(startColName));
  }

  /** The first such day of the week after the date. */
  public static Column next_day(Column date, Column dayOfWeek) {
    return scalar("next_day", date, dayOfWeek);
  }

  /** The last such day of the week before the date. */
  public static Column previous_day(Column date, Column dayOfWeek) {
    return scalar("previous_day", date, dayOfWeek);
  }

  public static Column quarter(Column col) {
    return scalar("quarter", col);
  }

  public static Column second(Column col) {
    return scalar("second", col);
  }

  public static Column time_from_parts(
      Column hour, Column minute, Column second, Column nanosecond) {
    return scalar("time_from_parts", hour, minute, second, nanosecond);
  }

  public static Column time_from_parts(Column hour, Column minute, Column second) {
    return scalar("time_from_parts", hour, minute, second);
  }

  public static Column timestamp_from_parts(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return scalar("timestamp_from_parts", year, month, day, hour, minute, second);
  }

  public static Column timestamp_from_parts(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column nanosecond) {
    return scalar("timestamp_from_parts", year, month, day, hour, minute, second, nanosecond);
  }

  public static Column timestamp_from_parts(Column date, Column time) {
    return scalar("timestamp_from_parts", date, time);
  }

  public static Column timestamp_ltz_from_parts(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return scalar("timestamp_ltz_from_parts", year, month, day, hour, minute, second);
  }

  public static Column timestamp_ltz_from_parts(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column nanosecond) {
    return scalar("timestamp_ltz_from_parts", year, month, day, hour, minute, second, nanosecond);
  }

  public static Column timestamp_ntz_from_parts(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return scalar("timestamp_ntz_from_parts", year, month, day, hour, minute, second);
  }

  public static Column timestamp_ntz_from_parts(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column nanosecond) {
    return scalar("timestamp_ntz_from_parts", year, month, day, hour, minute, second, nanosecond);
  }

  public static Column timestamp_ntz_from_parts(Column date, Column time) {
    return scalar("timestamp_ntz_from_parts", date, time);
  }

  public static Column timestamp_tz_from_parts(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return scalar("timestamp_tz_from_parts", year, month, day, hour, minute, second);
  }

  public static Column timestamp_tz_from_parts(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column nanosecond) {
    return scalar("timestamp_tz_from_parts", year, month, day, hour, minute, second, nanosecond);
  }

  public static Column timestamp_tz_from_parts(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column nanosecond,
      Column timeZone) {
    return scalar(
        "timestamp_tz_from_parts", year, month, day, hour, minute, second, nanosecond, timeZone);
  }

  public static Column to_date(Column col) {
    return scalar("to_date", col);
  }

  public static Column to_date(Column col, Column format) {
    return scalar("to_date", col, format);
  }

  public static Column to_timestamp(Column col) {
    return scalar("to_timestamp", col);
  }

  public static Column to_timestamp(Column col, Column format) {
    return scalar("to_timestamp", col, format);
  }

  /** As in Snowpark, a conversion to TIMESTAMP_TZ and no more. */
  public static Column to_utc_timestamp(Column col) {
    return scalar("to_timestamp_tz", col);
  }

  /** As {@link #to_date(Column)}, but NULL for text that is none. */
  public static Column try_to_date(Column col) {
    return scalar("try_to_date", col);
  }

  public static Column try_to_date(Column col, Column format) {
    return scalar("try_to_date", col, format);
  }

  public static Column try_to_date(Column col, String format) {
    return scalar("try_to_date", col, format);
  }

  /** As {@link #to_timestamp(Column)}, but NULL for text that is none. */
  public static Column try_to_timestamp(Column col) {
    return scalar("try_to_timestamp", col);
  }

  public static Column try_to_timestamp(Column col, Column format) {
    return scalar("try_to_timestamp", col, format);
  }

  public static Column try_to_timestamp(Column col, String format) {
    return scalar("try_to_timestamp", col, format);
  }

  /** The seconds since 1970. */
  public static Column unix_timestamp(Column col) {
    return scalar("date_part", "epoch_second", col);
  }

  public static Column weekofyear(Column col) {
    return scalar("weekofyear", col);
  }

  public static Column year(Column col) {
    return scalar("year", col);
  }

  private static Column epochSeconds(Column seconds) {
    return seconds.cast(DataTypes.LongType).cast(DataTypes.TimestampType);
  }
}
