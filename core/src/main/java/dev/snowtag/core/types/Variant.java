package dev.snowtag.core.types;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.snowtag.core.internal.text.Temporals;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable semi-structured value: anything that JSON can hold. Bytes are held as hexadecimal
 * text, and dates and times as ISO text. A conversion that makes no sense, or a number that does
 * not fit, throws {@link UncheckedIOException}, the class that Snowpark uses.
 */
public final class Variant implements Serializable {
  private static final long serialVersionUID = 1;

  /** JSON text, because Jackson's own serial form reads decimals back as doubles. */
  private record SerialForm(String json) implements Serializable {
    private Object readResolve() {
      return new Variant(json);
    }
  }

  private final JsonNode value;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  private Variant(JsonNode value) {
    this.value = value;
  }

  public Variant(float num) {
    this(FloatNode.valueOf(num));
  }

  public Variant(double num) {
    this(DoubleNode.valueOf(num));
  }

  public Variant(long num) {
    this(LongNode.valueOf(num));
  }

  public Variant(int num) {
    this(IntNode.valueOf(num));
  }

  public Variant(short num) {
    this(IntNode.valueOf(num));
  }

  public Variant(BigDecimal num) {
    this(Json.of(num));
  }

  public Variant(BigInteger num) {
    this(Json.of(num));
  }

  public Variant(boolean value) {
    this(BooleanNode.valueOf(value));
  }

  /** The value that the text spells in JSON; if it spells none, the text itself. */
  public Variant(String str) {
    this(Json.parseOrText(str));
  }

  public Variant(byte[] bytes) {
    this(Json.of(bytes));
  }

  public Variant(Time time) {
    this(Json.of(time));
  }

  public Variant(Date date) {
    this(Json.of(date));
  }

  public Variant(Timestamp timestamp) {
    this(Json.of(timestamp));
  }

  public Variant(List<Object> list) {
    this(Json.of(list));
  }

  public Variant(Object[] arr) {
    this(Json.of(arr));
  }

  /** A map, collection, record or bean. Strings in it stay strings, whatever they spell. */
  public Variant(@Nullable Object obj) {
    this(Json.of(obj));
  }

  public float asFloat() {
    return (float) asDouble();
  }

  public double asDouble() {
    if (value.isTextual()) {
      return convert("double", () -> Double.valueOf(value.textValue()));
    }
    return value.isNumber() ? value.doubleValue() : asBigDecimal().doubleValue();
  }

  public short asShort() {
    return convert("short", () -> asBigInteger().shortValueExact());
  }

  public int asInt() {
    return convert("int", () -> asBigInteger().intValueExact());
  }

  public long asLong() {
    return convert("long", () -> asBigInteger().longValueExact());
  }

  /** The number without its fraction. */
  public BigInteger asBigInteger() {
    BigDecimal number = asBigDecimal();
    // A text such as 1e999999999 must not be expanded.
    if (Math.abs((long) number.scale()) > 10_000) {
      throw cannotConvert("whole number", null);
    }
    return number.toBigInteger();
  }

  public BigDecimal asBigDecimal() {
    if (value.isBoolean()) {
      return value.booleanValue() ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return convert(
        "number",
        () -> value.isNumber() ? value.decimalValue() : new BigDecimal(asString().strip()));
  }

  public boolean asBoolean() {
    if (value.isNumber()) {
      return value.doubleValue() != 0;
    }
    String text = asString();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw cannotConvert("boolean", null);
    }
    return Boolean.parseBoolean(text);
  }

  /** A string without its quotes, and any other value as JSON. */
  public String asString() {
    return value.isTextual() ? value.textValue() : asJsonString();
  }

  public String asJsonString() {
    return Json.write(value);
  }

  /** A copy, which may be changed freely. */
  @JsonValue
  public JsonNode asJsonNode() {
    return value.deepCopy();
  }

  public byte[] asBinary() {
    return convert("binary value", () -> HexFormat.of().parseHex(asString()));
  }

  public Time asTime() {
    return convert(
        "time",
        () ->
            (Time)
                Temporals.legacy(
                    LocalTime.parse(asString().replaceAll("(?<![\\d.])\\d(?!\\d)", "0$0"))));
  }

  public Date asDate() {
    return convert("date", () -> Date.valueOf(asString()));
  }

  /** The timestamp that a text spells, or that lies so many milliseconds after 1970 began. */
  public Timestamp asTimestamp() {
    if (value.isNumber()) {
      return new Timestamp(asLong());
    }
    String[] dateTimeOffset = asString().split(" ", 3);
    return convert(
        "timestamp",
        () ->
            dateTimeOffset.length < 3
                ? Timestamp.valueOf(asString())
                : Timestamp.from(withOffset(dateTimeOffset).toInstant()));
  }

  private static OffsetDateTime withOffset(String[] parts) {
    return LocalDate.parse(parts[0])
        .atTime(LocalTime.parse(parts[1]))
        .atOffset(ZoneOffset.of(parts[2]));
  }

  public Variant[] asArray() {
    return asList().toArray(Variant[]::new);
  }

  public List<Variant> asList() {
    if (!value.isArray()) {
      throw cannotConvert("list", null);
    }
    List<Variant> elements = new ArrayList<>(value.size());
    value.forEach(element -> elements.add(new Variant(element)));
    return elements;
  }

  public Map<String, Variant> asMap() {
    if (!value.isObject()) {
      throw cannotConvert("map", null);
    }
    Map<String, Variant> members = new LinkedHashMap<>();
    value.properties().forEach(entry -> members.put(entry.getKey(), new Variant(entry.getValue())));
    return members;
  }

  /** Numbers are equal by value, and objects whatever the order of their keys. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variant variant
        && value.equals((a, b) -> sameScalar(a, b) ? 0 : 1, variant.value);
  }

  private static boolean sameScalar(JsonNode a, JsonNode b) {
    if (a.isNumber() && b.isNumber()) {
      boolean finite = Double.isFinite(a.doubleValue()) && Double.isFinite(b.doubleValue());
      return finite
          ? a.decimalValue().compareTo(b.decimalValue()) == 0
          : Double.compare(a.doubleValue(), b.doubleValue()) == 0;
    }
    return a.equals(b);
  }

  @Override
  public int hashCode() {
    return hash(value);
  }

  private static int hash(JsonNode node) {
    // Adding zero turns -0.0 into 0.0.
    int hash =
        node.isNumber() ? Double.hashCode(node.doubleValue() + 0.0) : node.asText().hashCode();
    for (JsonNode member : node) {
      hash += 31 * hash(member);
    }
    return hash;
  }

  /** The same as {@link #asString}. */
  @Override
  public String toString() {
    return asString();
  }

  private Object writeReplace() {
    return new SerialForm(asJsonString());
  }

  private <T> T convert(String target, Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw cannotConvert(target, e);
    }
  }

  private UncheckedIOException cannotConvert(String target, @Nullable Exception cause) {
    String json = asJsonString();
    String message =
        "The variant %s is no %s."
            .formatted(json.length() > 80 ? json.substring(0, 80) + "..." : json, target);
    return new UncheckedIOException(message, new IOException(message, cause));
  }
}
