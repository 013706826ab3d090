package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;

/**
 * A statement without what varies from one sending to the next: comments, spacing, literals, the
 * length of {@code IN} lists and {@code VALUES} clauses, and the names of temporary objects.
 *
 * <p>The first pattern takes the text token by token, as a lexer does, so a quote in a comment or a
 * comment mark in a string means nothing. History cuts long text, so any token may end early.
 */
final class Shape {
  /** What history has for the text of a statement that did not parse. */
  static final String REDACTED = "'<redacted>'";

  private static final String NAME = "\"[^\"]*\"|[A-Za-z_$]*\\$[0-9][\\w$]*";
  private static final String COMMENT = "(--|//)[^\\n]*|(/\\*)([^*]|\\*+[^*/])*(\\*+/|\\**$)";
  private static final String STRING =
      "'([^'\\\\]|\\\\(.|\\n|$)|'')*('|$)|\\$\\$([^$]|\\$[^$])*(\\$\\$|\\$?$)";
  private static final String NUMBER = "(\\B\\.[0-9]+|\\b[0-9]+\\.?[0-9]*)([eE][-+]?[0-9]+)?";
  private static final String TRUTH = "\\b(TRUE|FALSE)\\b";
  private static final String TEMPORARY_NAME = "(SNOWTAG|SNOWPARK)_TEMP_\\w+";

  private static final String ITEM = " ?([-+]?:?\\?|NULL|DEFAULT)(::\\w+)? ?";
  private static final String PLAIN_ROW = "\\(" + ITEM + "(," + ITEM + ")*\\)";
  private static final String ANY_ROW = "\\(([^()]|\\(([^()]|\\([^()]*\\))*\\))*\\)";
  private static final String CUT_OFF = "( ?, ?(\\([^()]*)?$)?";

  /** Characters that no SQL has, which enclose each token until it is known what to put for it. */
  private static final String OPEN = "\\x01";

  private static final String CLOSE = "\\x02";

  private Shape() {}

  /** SQL for the shape of a text; null where the text is unknown. */
  static String of(String text) {
    String tokens = "(" + NAME + ")|" + COMMENT + "|" + STRING + "|" + NUMBER + "|" + TRUTH;
    String sql =
        replace("NULLIF(" + text + ", " + REDACTED + ")", tokens, OPEN + "\\\\1\\\\2\\\\3" + CLOSE);
    sql = "REPLACE(%s, '%s', '?')".formatted(sql, OPEN + CLOSE);
    sql = replace(sql, "(\\s|" + OPEN + "(--|//|/\\*)" + CLOSE + ")+", " ");
    sql = "TRIM(REPLACE(REPLACE(%s, '%s'), '%s'), ' ;')".formatted(sql, OPEN, CLOSE);
    sql = replace(sql, "([=<>(,] ?)[-+]\\?|" + TEMPORARY_NAME, "\\\\1?");
    sql = replace(sql, "\\b(IN|VALUES) ?" + listOfLiterals(), "\\\\1 (?)");
    return replace(sql, "\\b(VALUES ?" + ANY_ROW + ")( ?, ?" + ANY_ROW + ")+" + CUT_OFF, "\\\\1");
  }

  /** Such as {@code (?, ?)}, {@code (?, ?), (?, NULL)} or {@code ((?, ?), (?, ?))}. */
  private static String listOfLiterals() {
    String rows = PLAIN_ROW + "( ?, ?" + PLAIN_ROW + ")*";
    String unfinished = "\\(" + ITEM + "(," + ITEM + ")*,?$";
    return "(" + rows + CUT_OFF + "|\\( ?" + rows + " ?\\)|" + unfinished + ")";
  }

  /**
   * @param replacement as it stands between quotes in SQL
   */
  private static String replace(String text, String pattern, String replacement) {
    return "REGEXP_REPLACE(%s, %s, '%s', 1, 0, 'i')".formatted(text, literal(pattern), replacement);
  }
}
