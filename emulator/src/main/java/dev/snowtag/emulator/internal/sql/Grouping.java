package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.functions.Comparisons;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups values that are equal though stored differently, such as one instant at two offsets.
 * DuckDB groups them by their equality keys, and a group's first value stands for it.
 */
final class Grouping {
  /** The SQL of each key, and what stands for it once the rows are grouped. */
  private final Map<String, String> representatives = new HashMap<>();

  private boolean merges;

  /** DISTINCT and a space, to stand before a select list of these values. */
  static String distinct(List<Value> outputs) {
    if (outputs.stream().noneMatch(Comparisons::hasEqualityKey)) {
      return "DISTINCT ";
    }
    return IntStream.range(0, outputs.size())
        .mapToObj(i -> key(outputs.get(i), Integer.toString(i + 1)))
        .collect(Collectors.joining(", ", "DISTINCT ON (", ") "));
  }

  /** What GROUP BY lists for the value: its equality key if it has one, or else {@code plain}. */
  String add(Value value, String plain) {
    String key = key(value, plain);
    String first = "(CASE WHEN grouping(%s) = 0 THEN first(%s) END)".formatted(key, value.sql());
    merges |= Comparisons.hasEqualityKey(value);
    representatives.put(value.sql(), Comparisons.hasEqualityKey(value) ? first : value.sql());
    return key;
  }

  /** Adapts SQL that runs after the grouping. These aggregates in it still see every value. */
  String after(String sql, List<String> aggregates) {
    if (!merges) {
      return sql;
    }
    String expressions =
        Stream.concat(aggregates.stream(), representatives.keySet().stream())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    return Pattern.compile("(?<!\\w)(?:" + expressions + ")(?![\\w'])|'[^']*'")
        .matcher(sql)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    representatives.getOrDefault(found.group(), found.group())));
  }

  private static String key(Value value, String plain) {
    return Comparisons.hasEqualityKey(value) ? Comparisons.equalityKey(value).sql() : plain;
  }
}
