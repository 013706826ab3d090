package dev.snowtag.emulator.internal.routine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns an argument's text into the Java class that a handler declares, by Snowflake's table. */
final class ArgumentReaders {
  private static final Map<Class<?>, Function<String, Object>> NUMBERS =
      Map.of(
          Short.class, text -> new BigDecimal(text).shortValueExact(),
          Integer.class, text -> new BigDecimal(text).intValueExact(),
          Long.class, text -> new BigDecimal(text).longValueExact(),
          BigInteger.class, text -> new BigDecimal(text).toBigIntegerExact(),
          BigDecimal.class, BigDecimal::new,
          String.class, text -> text);

  private ArgumentReaders() {}

  /** Null where Snowflake does not map that type to that class. */
  static @Nullable Function<String, Object> reader(SqlType type, Class<?> declared) {
    return readers(type, declared).get(boxed(declared));
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static Map<Class<?>, Function<String, Object>> readers(SqlType type, Class<?> declared) {
    return switch (type.kind()) {
      case NUMBER -> NUMBERS;
      case NULL, VARCHAR, VARIANT, GEOGRAPHY, GEOMETRY -> Map.of(String.class, text -> text);
      case BOOLEAN -> Map.of(Boolean.class, Boolean::valueOf, String.class, text -> text);
      case FLOAT ->
          Map.of(
              Double.class, ArgumentReaders::floatingPoint,
              Float.class, text -> (float) floatingPoint(text),
              String.class, text -> text);
      case BINARY ->
          Map.of(
              byte[].class, text -> HexFormat.of().parseHex(text),
              InputStream.class, text -> new ByteArrayInputStream(HexFormat.of().parseHex(text)),
              String.class, text -> text);
      case DATE ->
          Map.of(
              Date.class, text -> Date.valueOf(date(text)),
              String.class, text -> date(text).toString());
      case TIME -> Map.of(Time.class, ArgumentReaders::time, String.class, text -> text);
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          Map.of(
              Timestamp.class,
              text -> Timestamp.from(Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS)));
      case OBJECT -> Map.of(Map.class, ArgumentReaders::members, String.class, text -> text);
      case ARRAY ->
          declared.isArray() && declared.getComponentType().isPrimitive()
              ? Map.of(declared, text -> HandlerJson.read(text, declared))
              : Map.of(String[].class, ArgumentReaders::elements, String.class, text -> text);
    };
  }

  private static double floatingPoint(String text) {
    return text.endsWith("nan") ? Double.NaN : Double.parseDouble(text.replace("inf", "Infinity"));
  }

  private static LocalDate date(String days) {
    return LocalDate.ofEpochDay(Long.parseLong(days));
  }

  private static Time time(String text) {
    ZonedDateTime time =
        LocalDate.EPOCH.atTime(LocalTime.parse(text)).atZone(ZoneId.systemDefault());
    return new Time(time.toInstant().toEpochMilli());
  }

  private static @Nullable String[] elements(String json) {
    return HandlerJson.read(json, JsonNode.class)
        .valueStream()
        .map(ArgumentReaders::asString)
        .toArray(String[]::new);
  }

  private static Map<String, @Nullable String> members(String json) {
    Map<String, @Nullable String> members = new LinkedHashMap<>();
    HandlerJson.read(json, JsonNode.class)
        .forEachEntry((key, value) -> members.put(key, asString(value)));
    return members;
  }

  private static @Nullable String asString(JsonNode value) {
    return value.isNull() || value.isTextual() ? value.textValue() : HandlerJson.write(value);
  }
}
