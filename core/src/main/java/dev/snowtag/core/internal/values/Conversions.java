package dev.snowtag.core.internal.values;

import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts a row's value to the class that the user asks for. */
public final class Conversions {
  private static final Map<Class<?>, Class<?>> BOXES =
      Map.of(
          boolean.class, Boolean.class,
          byte.class, Byte.class,
          short.class, Short.class,
          int.class, Integer.class,
          long.class, Long.class,
          float.class, Float.class,
          double.class, Double.class);

  private Conversions() {}

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? BOXES.getOrDefault(type, type) : type;
  }

  /** The value of a row's column as that class. Throws, naming the column, if it does not fit. */
  public static @Nullable Object read(
      @Nullable Object value, Class<?> type, @Nullable StructType schema, int index) {
    Object converted = convert(value, type);
    if (converted != null || (value == null && !type.isPrimitive())) {
      return converted;
    }
    String column = "Column " + (schema == null ? index : schema.get(index).name());
    if (value == null) {
      throw new NullPointerException(column + " is NULL, which no " + type + " holds.");
    }
    throw new ClassCastException(
        "%s holds the %s %s, which cannot be read as %s."
            .formatted(
                column, value.getClass().getSimpleName(), abbreviate(value), type.getSimpleName()));
  }

  /** The value as that class, or null if it is of another kind or does not fit. */
  public static @Nullable Object convert(@Nullable Object value, Class<?> type) {
    Class<?> target = boxed(type);
    if (value == null || target.isInstance(value)) {
      return value;
    } else if (target == Variant.class) {
      return variant(value);
    } else if (value instanceof Number number) {
      return number(number, target);
    } else if (target == String.class
        && (value instanceof Geography || value instanceof Geometry)) {
      return value.toString();
    } else if (target == String.class) {
      return isSemiStructured(value) ? variant(value).asString() : null;
    } else if (target == Geography.class) {
      return value instanceof String text ? Geography.fromGeoJSON(text) : null;
    } else if (target == Geometry.class) {
      return value instanceof String text ? Geometry.fromGeoJSON(text) : null;
    } else if (target == UUID.class) {
      return value instanceof String text && text.matches("[-\\p{XDigit}]{36}")
          ? UUID.fromString(text)
          : null;
    } else if (target.isEnum()) {
      return Arrays.stream(target.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(value))
          .findFirst()
          .orElse(null);
    } else if (value instanceof String || isSemiStructured(value)) {
      return container(plain(variant(value).asJsonNode()), target);
    }
    return temporal(value, target);
  }

  /** Text is read as JSON, as that is how a result holds semi-structured values. */
  static Variant variant(Object value) {
    if (value instanceof Variant variant) {
      return variant;
    }
    return value instanceof String json ? new Variant(json) : new Variant(value);
  }

  public static String abbreviate(Object value) {
    String text = value.toString();
    return text.length() > 60 ? text.substring(0, 60) + "..." : text;
  }

  private static boolean isSemiStructured(Object value) {
    return value instanceof Variant
        || value instanceof Map
        || value instanceof Collection
        || value instanceof Object[];
  }

  private static @Nullable Object number(Number number, Class<?> target) {
    if (target == Double.class) {
      return number.doubleValue();
    } else if (target == Float.class) {
      boolean overflows =
          Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue());
      return overflows ? null : number.floatValue();
    } else if (!Double.isFinite(number.doubleValue())) {
      return null;
    }
    BigDecimal exact =
        number instanceof Long || number instanceof Integer
            ? BigDecimal.valueOf(number.longValue())
            : new BigDecimal(number.toString());
    try {
      if (target == Long.class) {
        return exact.longValueExact();
      } else if (target == Integer.class) {
        return exact.intValueExact();
      } else if (target == Short.class) {
        return exact.shortValueExact();
      } else if (target == Byte.class) {
        return exact.byteValueExact();
      } else if (target == BigInteger.class) {
        return exact.toBigIntegerExact();
      }
    } catch (ArithmeticException doesNotFit) {
      return null;
    }
    return target == BigDecimal.class ? exact : null;
  }

  private static @Nullable Object temporal(Object value, Class<?> target) {
    Object modern = Temporals.modern(value);
    if (target.isInstance(modern)) {
      return modern;
    }
    Object legacy = Temporals.legacy(modern);
    if (target.isInstance(legacy)) {
      return legacy;
    }
    ZonedDateTime moment = moment(value);
    if (moment == null) {
      return null;
    } else if (target == Instant.class) {
      return moment.toInstant();
    } else if (target == OffsetDateTime.class) {
      return moment.toOffsetDateTime();
    } else if (target == LocalDateTime.class) {
      return moment.toLocalDateTime();
    }
    return target == ZonedDateTime.class ? moment : null;
  }

  /** A timestamp of any class, in its own zone or else this JVM's. */
  private static @Nullable ZonedDateTime moment(Object value) {
    if (value instanceof Timestamp timestamp) {
      return moment(timestamp.toInstant());
    } else if (value instanceof Instant instant) {
      return instant.atZone(ZoneId.systemDefault());
    } else if (value instanceof LocalDateTime local) {
      return local.atZone(ZoneId.systemDefault());
    } else if (value instanceof OffsetDateTime offset) {
      return offset.toZonedDateTime();
    }
    return value instanceof ZonedDateTime zoned ? zoned : null;
  }

  private static @Nullable Object container(@Nullable Object plain, Class<?> target) {
    if (plain instanceof List<?> list && target.isArray()) {
      return array(list, target.getComponentType());
    }
    return (plain instanceof Map || plain instanceof List) && target.isInstance(plain)
        ? plain
        : null;
  }

  private static @Nullable Object array(List<?> elements, Class<?> elementType) {
    Object array = Array.newInstance(elementType, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Object element = convert(elements.get(i), elementType);
      if (element == null && (elements.get(i) != null || elementType.isPrimitive())) {
        return null;
      }
      Array.set(array, i, element);
    }
    return array;
  }

  private static @Nullable Object plain(JsonNode node) {
    if (node.isArray()) {
      List<@Nullable Object> list = new ArrayList<>(node.size());
      node.forEach(element -> list.add(plain(element)));
      return list;
    } else if (node.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      node.properties().forEach(member -> map.put(member.getKey(), plain(member.getValue())));
      return map;
    } else if (node.isNumber()) {
      return node.isInt() ? (Number) node.longValue() : node.numberValue();
    }
    return node.isBoolean() ? (Object) node.booleanValue() : node.textValue();
  }
}
