package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses the times that Snowflake would keep whole and DuckDB would cut to the microsecond. */
public final class Nanoseconds {
  private static final int HELD_SCALE = 6;

  /** Finds them in text, as a fraction or as a count since 1970. Java and DuckDB read it alike. */
  public static final String IN_TEXT = inText(9);

  private static final Pattern PATTERN = Pattern.compile(IN_TEXT);

  private static final String FAILURE =
      "sf_error("
          + Value.quote(
              "UNSUPPORTED|"
                  + SqlError.unsupported("nanoseconds").getMessage()
                  + " It holds microseconds: truncate the value, or give its type a scale of 6.")
          + ")";

  private static final String BIND_START = "CASE WHEN true THEN " + FAILURE + " ELSE ";
  private static final String BIND_END = " END";

  private Nanoseconds() {}

  /** Whether it is a time or timestamp that is no whole number of microseconds. */
  public static boolean areIn(@Nullable Object value) {
    return value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.NANO_OF_SECOND)
        && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
  }

  /** Whether Snowflake would keep some of their digits in a value of this type. */
  public static boolean areKeptBy(SqlType type) {
    return type.isTemporal() && type.scale() > HELD_SCALE;
  }

  /** A bind's value. One with nanoseconds fails, unless it is at once cast to a type without. */
  public static Value bound(@Nullable Object value) {
    Value cut = Value.of(value);
    return areIn(value) ? new Value(BIND_START + cut.sql() + BIND_END, cut.type()) : cut;
  }

  /** Whether {@link #bound} has made it fail. */
  public static boolean areBoundIn(Value value) {
    return value.sql().startsWith(BIND_START);
  }

  /** The SQL for a text, made to fail where reading it as that type would lose digits. */
  public static String refusedIn(String text, SqlType to) {
    return Template.fill(SqlType.VARCHAR, guarded("$1", to), new Value(text, SqlType.VARCHAR))
        .sql();
  }

  /** A count of nanoseconds as one of microseconds, which fails unless that is whole. */
  static Value asMicros(Value nanoseconds) {
    return Template.fill(
        SqlType.number(18, 0),
        "CASE WHEN CAST($1 AS HUGEINT) % 1000 <> 0 THEN "
            + FAILURE
            + " ELSE CAST(CAST($1 AS HUGEINT) // 1000 AS BIGINT) END",
        nanoseconds);
  }

  static boolean areInText(String text) {
    return PATTERN.matcher(text).find();
  }

  /** The operand of a cast, which no longer fails if Snowflake would cut it too. */
  static Value operand(Value value, SqlType to) {
    if (!areBoundIn(value) || !to.isTemporal() || areKeptBy(to)) {
      return value;
    }
    String sql = value.sql();
    return new Value(
        sql.substring(BIND_START.length(), sql.length() - BIND_END.length()), value.type());
  }

  /** A template that reads the text {@code $1}, made to fail where it would lose digits. */
  static String guarded(String template, SqlType to) {
    if (!areKeptBy(to)) {
      return template;
    }
    return "CASE WHEN regexp_matches($1, %s) THEN %s ELSE %s END"
        .formatted(Value.quote(inText(to.scale())), FAILURE, template);
  }

  private static String inText(int scale) {
    return "\\.\\d{6}0{0,"
        + (scale - HELD_SCALE - 1)
        + "}[1-9]|^-?\\d{15,16}(?:[1-9]\\d\\d|0[1-9]\\d|00[1-9])$";
  }
}
