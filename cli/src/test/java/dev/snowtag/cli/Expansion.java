package dev.snowtag.cli;

import dev.snowtag.sqltext.SqlTokens;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a statement comes to when each mention of a CTE is replaced by its body. */
final class Expansion {
  private static final Set<String> AFTER_FROM =
      Set.of("SELECT", "WHERE", "GROUP", "ORDER", "HAVING", "QUALIFY", "LIMIT");

  private final SqlTokens tokens;
  private final Map<String, Map<String, Integer>> defined = new HashMap<>();
  int ctes;

  /** How often each view of the account, and each kept result, is read. */
  final Map<String, Integer> reads;

  Expansion(String sql) {
    tokens = new SqlTokens(sql);
    reads = toClosingBracket();
  }

  private Map<String, Integer> toClosingBracket() {
    Map<String, Integer> found = new HashMap<>();
    boolean inFrom = false;
    String previous = "";
    while (!tokens.atEnd() && !tokens.take(")")) {
      String word = tokens.text().toUpperCase(Locale.ROOT);
      tokens.advance();
      boolean startsItem = previous.equals(",") || previous.equals("WITH");
      if (word.equals("(")) {
        add(found, toClosingBracket());
      } else if (startsItem && tokens.take("as") && tokens.take("(")) {
        ctes++;
        defined.put(word, toClosingBracket());
      } else if (word.equals("RESULT_SCAN") && tokens.take("(")) {
        found.merge(tokens.text(), 1, Integer::sum);
        toClosingBracket();
      } else if (word.equals("ACCOUNT_USAGE") && tokens.take(".")) {
        found.merge(tokens.text().toUpperCase(Locale.ROOT), 1, Integer::sum);
      } else if (inFrom && Set.of("FROM", "JOIN", ",").contains(previous)) {
        add(found, defined.getOrDefault(word, Map.of()));
      }
      inFrom = word.equals("FROM") || (inFrom && !AFTER_FROM.contains(word));
      previous = word;
    }
    return found;
  }

  private static void add(Map<String, Integer> all, Map<String, Integer> more) {
    more.forEach((name, times) -> all.merge(name, times, Integer::sum));
  }
}
