package dev.snowtag.emulator.internal.routine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what a handler returns into text that DuckDB casts to the declared type. */
final class ResultWriters {
  private ResultWriters() {}

  /** Null where Snowflake does not map that class to that type. */
  static @Nullable Function<Object, String> writer(SqlType type, Class<?> declared) {
    Class<?> boxed = ArgumentReaders.boxed(declared);
    return declared == void.class ? Object::toString : writers(type, boxed).get(boxed);
  }

  private static Map<Class<?>, Function<Object, String>> writers(SqlType type, Class<?> declared) {
    return switch (type.kind()) {
      case NULL, VARCHAR, GEOGRAPHY, GEOMETRY -> Map.of(String.class, Object::toString);
      case BOOLEAN -> Map.of(Boolean.class, Object::toString);
      case NUMBER ->
          Map.of(
              Short.class, Object::toString,
              Integer.class, Object::toString,
              Long.class, Object::toString,
              BigInteger.class, Object::toString,
              BigDecimal.class, value -> ((BigDecimal) value).toPlainString(),
              String.class, Object::toString);
      case FLOAT ->
          Map.of(
              Double.class, Object::toString,
              Float.class, value -> Double.toString((Float) value),
              String.class, Object::toString);
      case BINARY -> Map.of(byte[].class, value -> HexFormat.of().formatHex((byte[]) value));
      case DATE -> Map.of(Date.class, value -> ((Date) value).toLocalDate().toString());
      case TIME -> Map.of(Time.class, value -> time((Time) value), String.class, Object::toString);
      case TIMESTAMP_NTZ -> Map.of(Timestamp.class, ResultWriters::utcClock);
      case TIMESTAMP_LTZ -> Map.of(Timestamp.class, value -> utcClock(value) + "+00");
      case TIMESTAMP_TZ ->
          Map.of(
              Timestamp.class,
              value -> "{instant: '" + utcClock(value) + "+00', offset_minutes: 0}");
      case VARIANT, ARRAY, OBJECT ->
          declared == String.class
                  || (type.is(SqlType.Kind.ARRAY) ? declared.isArray() : declared == Map.class)
              ? Map.of(declared, value -> json(value, type))
              : Map.of();
    };
  }

  private static String time(Time time) {
    Instant instant = Instant.ofEpochMilli(time.getTime());
    return DateTimeFormatter.ISO_LOCAL_TIME.format(instant.atZone(ZoneId.systemDefault()));
  }

  private static String utcClock(Object timestamp) {
    OffsetDateTime time = ((Timestamp) timestamp).toInstant().atOffset(ZoneOffset.UTC);
    // DuckDB reads no plus sign before a year of five digits.
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace("+", "");
  }

  private static String json(Object value, SqlType type) {
    JsonNode json =
        value instanceof String text
            ? HandlerJson.read(text, JsonNode.class)
            : HandlerJson.MAPPER.valueToTree(value);
    if ((type.is(SqlType.Kind.ARRAY) && !json.isArray())
        || (type.is(SqlType.Kind.OBJECT) && !json.isObject())) {
      throw new IllegalArgumentException("The handler's result is no " + type);
    }
    return HandlerJson.write(json);
  }
}
