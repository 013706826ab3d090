package dev.snowtag.core.internal.stage;

import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.sqltext.SqlStrings;
import dev.snowtag.sqltext.SqlTokens;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The options of PUT, GET, COPY or a file format, each held as SQL under its upper-case key.
 * Immutable. Snowflake judges the keys, so options that it adds later work too.
 */
public final class FileOptions {
  public static final FileOptions NONE = new FileOptions(Map.of());

  private static final Set<String> NUMBERS =
      Set.of("SKIP_HEADER", "SIZE_LIMIT", "MAX_FILE_SIZE", "PARALLEL");
  private static final Set<String> LISTS = Set.of("NULL_IF", "FILES");
  private static final Set<String> KEYWORDS =
      Set.of("COMPRESSION", "SOURCE_COMPRESSION", "MATCH_BY_COLUMN_NAME", "BINARY_FORMAT");
  private static final Set<String> MAY_BE_NONE =
      Set.of(
          "FIELD_DELIMITER",
          "RECORD_DELIMITER",
          "FIELD_OPTIONALLY_ENCLOSED_BY",
          "ESCAPE",
          "ESCAPE_UNENCLOSED_FIELD");

  private final Map<String, String> sqlByKey;

  private FileOptions(Map<String, String> sqlByKey) {
    this.sqlByKey = sqlByKey;
  }

  public FileOptions with(String key, Object value) {
    String upperKey = Identifiers.keyword(key).toUpperCase(Locale.ROOT);
    Map<String, String> more = new LinkedHashMap<>(sqlByKey);
    more.put(upperKey, valueSql(upperKey, value));
    return new FileOptions(more);
  }

  public FileOptions with(Map<String, ?> options) {
    FileOptions all = this;
    for (Map.Entry<String, ?> option : options.entrySet()) {
      all = all.with(option.getKey(), option.getValue());
    }
    return all;
  }

  /** These options, with this one too unless it is set. */
  public FileOptions orDefault(String key, Object value) {
    return has(key) ? this : with(key, value);
  }

  public FileOptions only(Predicate<String> keys) {
    Map<String, String> kept = new LinkedHashMap<>(sqlByKey);
    kept.keySet().removeIf(keys.negate());
    return new FileOptions(kept);
  }

  public FileOptions without(String... keys) {
    return only(key -> !List.of(keys).contains(key));
  }

  public boolean has(String key) {
    return sqlByKey.containsKey(key);
  }

  public boolean isTrue(String key) {
    return "TRUE".equals(sqlByKey.get(key));
  }

  public boolean isEmpty() {
    return sqlByKey.isEmpty();
  }

  /** One option's value, as SQL. */
  public Optional<String> sql(String key) {
    return Optional.ofNullable(sqlByKey.get(key));
  }

  /** Every option as {@code KEY = value}, each after a space. */
  public String sql() {
    StringBuilder sql = new StringBuilder();
    sqlByKey.forEach((key, value) -> sql.append(' ').append(key).append(" = ").append(value));
    return sql.toString();
  }

  /** These options as the FILE_FORMAT clause of COPY, after a space. */
  public String formatClause(FileType type) {
    return " FILE_FORMAT = ("
        + (has("FORMAT_NAME") ? sql().strip() : "TYPE = " + type + sql())
        + ")";
  }

  private static String valueSql(String key, Object value) {
    if (value == null) {
      throw new IllegalArgumentException("The option " + key + " has no value.");
    } else if (value instanceof Object[] array) {
      return valueSql(key, Arrays.asList(array));
    } else if (value instanceof Collection<?> list) {
      return list.stream()
          .map(element -> SqlStrings.quote(element.toString()))
          .collect(Collectors.joining(", ", "(", ")"));
    }
    String text = value.toString();
    if (LISTS.contains(key)) {
      return "(" + string(text) + ")";
    }
    boolean bare =
        text.matches("(?i)true|false")
            || ((value instanceof Number || NUMBERS.contains(key)) && text.matches("\\d+"))
            || (KEYWORDS.contains(key) && text.matches("\\w+"))
            || (MAY_BE_NONE.contains(key) && text.equalsIgnoreCase("none"));
    if (bare) {
      return text.toUpperCase(Locale.ROOT);
    }
    // In Snowpark, a delimiter's escape sequences reach Snowflake unescaped.
    return string(
        key.endsWith("_DELIMITER")
            ? text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n")
            : text);
  }

  /** Snowpark takes a value with or without its quotes. */
  private static String string(String text) {
    SqlTokens first = new SqlTokens(text);
    boolean isQuoted = text.startsWith("'") && first.isString() && first.end() == text.length();
    return isQuoted ? text : SqlStrings.quote(text);
  }
}
