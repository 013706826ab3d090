package dev.snowtag.cli.cost;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key's value to work that lacks it.
 *
 * @param key the key that the rules give
 * @param inputs the keys that they look at
 */
public record Rules(String key, List<String> inputs, List<Rule> rules) {
  /**
   * One line of the file.
   *
   * @param patterns by key, in any letter case, with {@code *} for any text
   */
  public record Rule(long line, Map<String, String> patterns, String value) {
    boolean matches(Function<String, @Nullable String> work) {
      return patterns.entrySet().stream()
          .allMatch(pattern -> fits(pattern.getValue(), work.apply(pattern.getKey())));
    }
  }

  /** The first rule that fits the work, whose values are given by key. */
  public Optional<Rule> find(Function<String, @Nullable String> work) {
    return rules.stream().filter(rule -> rule.matches(work)).findFirst();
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
