package dev.snowtag.cli.cost;

import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key's value to work that lacks it.
 *
 * @param key the key that the rules give
 * @param inputs the keys that they look at
 */
record Rules(String key, List<String> inputs, List<Rule> rules) {
  /**
   * One line of the file.
   *
   * @param patterns by key, in any letter case, with {@code *} for any text
   */
  record Rule(long line, Map<String, String> patterns, String value) {
    boolean matches(Function<String, @Nullable String> work) {
      return patterns.entrySet().stream()
          .allMatch(pattern -> fits(pattern.getValue(), work.apply(pattern.getKey())));
    }
  }

  /** The first rule that fits the work, whose values are given by key. */
  Optional<Rule> find(Function<String, @Nullable String> work) {
    return rules.stream().filter(rule -> rule.matches(work)).findFirst();
  }

  /** Whether a column has a sentence or a phrase in it, which few values of a key are. */
  boolean readsAsProse(String column) {
    return rules.stream()
            .anyMatch(rule -> rule.patterns.getOrDefault(column, "").matches("[^*/ ]+ [^*/][^*]*"))
        && rules.stream().allMatch(rule -> !rule.patterns.keySet().equals(Set.of(column)))
        && !Keys.builtIn().contains(column);
  }

  Rules without(String column) {
    List<Rule> rest = new ArrayList<>();
    for (Rule rule : rules) {
      Map<String, String> patterns = new HashMap<>(rule.patterns);
      patterns.remove(column);
      rest.add(new Rule(rule.line, patterns, rule.value));
    }
    return new Rules(key, inputs.stream().filter(it -> !it.equals(column)).toList(), rest);
  }

  private static boolean fits(String pattern, @Nullable String value) {
    if (value == null) {
      return pattern.equals("*");
    }
    String text = value.toLowerCase(Locale.ROOT);
    String[] parts = pattern.toLowerCase(Locale.ROOT).split("\\*", -1);
    if (parts.length == 1 || !text.startsWith(parts[0])) {
      return text.equals(parts[0]);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      int found = text.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    return at >= 0 && text.substring(at).endsWith(parts[parts.length - 1]);
  }
}
