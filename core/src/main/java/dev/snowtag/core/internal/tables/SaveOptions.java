package dev.snowtag.core.internal.tables;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The options of {@code saveAsTable}, each empty if it is not set.
 *
 * @param columnOrder {@code index} or {@code name}
 * @param tableKind as in CREATE, such as {@code TRANSIENT TABLE}
 */
record SaveOptions(String columnOrder, Optional<String> tableKind) {
  private static final Map<String, String> VALUES =
      Map.of("COLUMNORDER", "index|name", "TABLETYPE", "temp|temporary|transient|");

  /** The keys are in upper case. */
  static SaveOptions of(Map<String, Object> options) {
    options.forEach(
        (key, value) -> {
          if (!VALUES.containsKey(key) || !text(value).matches(VALUES.get(key))) {
            throw new IllegalArgumentException(
                "saveAsTable has the options columnOrder, which is index or name, and tableType, which is temp, temporary or transient. It got "
                    + key
                    + " = "
                    + value
                    + ".");
          }
        });
    String type = text(options.getOrDefault("TABLETYPE", ""));
    return new SaveOptions(
        text(options.getOrDefault("COLUMNORDER", "")),
        type.isEmpty()
            ? Optional.empty()
            : Optional.of(type.startsWith("temp") ? "TEMPORARY TABLE" : "TRANSIENT TABLE"));
  }

  private static String text(Object value) {
    return String.valueOf(value).toLowerCase(Locale.ROOT);
  }
}
