package dev.snowtag.core.internal.values;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row's value as Snowpark prints it. */
public final class ValueText {
  private ValueText() {}

  /** As in {@code Row.mkString}. */
  public static String plain(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return join(
          "Map",
          ", ",
          map.entrySet().stream().map(e -> plain(e.getKey()) + " -> " + plain(e.getValue())));
    }
    return value instanceof byte[] || value instanceof Object[]
        ? literal(value)
        : String.valueOf(value);
  }

  /** As in {@code Row.toString}. */
  public static String literal(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return join(
          "Binary", ",", IntStream.range(0, bytes.length).mapToObj(i -> Byte.toString(bytes[i])));
    } else if (value instanceof Object[] array) {
      return join("Array", ",", Arrays.stream(array).map(ValueText::literal));
    } else if (value instanceof Map<?, ?> map) {
      return join(
          "Map",
          ",",
          map.entrySet().stream().map(e -> literal(e.getKey()) + ":" + literal(e.getValue())));
    }
    return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
  }

  private static String join(String kind, String separator, Stream<String> parts) {
    return parts.collect(joining(separator, kind + "(", ")"));
  }
}
