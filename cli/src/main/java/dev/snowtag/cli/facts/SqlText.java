package dev.snowtag.cli.facts;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of our queries with its parameters put in and its comments taken out, and the names in it.
 *
 * @param words the unquoted names that it reads, in lower case
 * @param quoted the quoted names
 * @param tables the names after FROM and JOIN that it does not define itself
 */
record SqlText(String sql, Set<String> words, Set<String> quoted, Set<String> tables) {
  private static final String STRING = "'(?:[^'\\\\]++|\\\\.|'')*+'";
  private static final String QUOTED = "\"(?<quoted>(?:[^\"]++|\"\")*+)\"";

  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          STRING
              + "|(?<comment>\\s*+--[^\\n]*+)|(?<![:\\w)\"]):(?<parameter>[a-z_]++)"
              + "|\\bSHAPE_OF\\((?<shaped>[\\w.]++)\\)"
              + "|\\b(?<row>\\w++)\\.\"own:(?<key>\\w++)\"|"
              + QUOTED);

  private static final Pattern NAME =
      Pattern.compile(STRING + "|" + QUOTED + "|(?<word>\\w++)(?<defined>\\s++AS\\s++\\()?");

  /**
   * @param parameters the SQL for each parameter's name, which may have placeholders too
   */
  static SqlText of(String template, UnaryOperator<String> parameters) {
    String sql = expand(template, parameters).strip();
    Set<String> words = new LinkedHashSet<>();
    Set<String> quoted = new LinkedHashSet<>();
    Set<String> tables = new LinkedHashSet<>();
    Set<String> defined = new LinkedHashSet<>();
    String previous = "";
    for (Matcher name = NAME.matcher(sql); name.find(); ) {
      String word = name.group("word") == null ? "" : name.group("word").toLowerCase(Locale.ROOT);
      if (name.group("quoted") != null) {
        quoted.add(name.group("quoted").replace("\"\"", "\""));
      } else if (name.group("defined") != null) {
        defined.add(word);
      } else if (previous.equals("from") || previous.equals("join")) {
        tables.add(word);
        words.add(word); // As in IS DISTINCT FROM.
      } else if (!previous.equals("as")) {
        words.add(word);
      }
      previous = word;
    }
    tables.removeAll(defined);
    return new SqlText(sql, words, quoted, tables);
  }

  private static String expand(String template, UnaryOperator<String> parameters) {
    Matcher found = PLACEHOLDER.matcher(template);
    return found.replaceAll(
        unused -> {
          String piece = found.group();
          if (found.group("comment") != null) {
            piece = "";
          } else if (found.group("parameter") != null) {
            piece = expand(parameters.apply(found.group("parameter")), parameters);
          } else if (found.group("shaped") != null) {
            piece = Shape.of(found.group("shaped"));
          } else if (found.group("key") != null) {
            piece = TagKeys.own(found.group("row"), found.group("key"));
          }
          return Matcher.quoteReplacement(piece);
        });
  }
}
