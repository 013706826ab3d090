package dev.snowtag.sqltext;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the values out of one of Snowflake's error messages. */
public final class ErrorMask {
  /** Such as {@code 'DB.PUBLIC.ORDERS'} or {@code '"total"'}. The group is its last part. */
  private static final Pattern NAME =
      Pattern.compile("(?<!\\S)'(?:[A-Z_][\\w$]*+\\.){0,3}+\"?([\\w$]++)\"?'(?![\\w'])");

  /** A quote or a bracket that can open a value; the apostrophe of "can't" cannot. */
  private static final Pattern OPENER = Pattern.compile("(?<!\\p{L})'|[\"\\[{]");

  private static final String CLOSERS = "'\"]}";

  /** No sentence of Snowflake's goes on for longer after its last value. */
  private static final int LONGEST_ENDING = 80;

  /** A URL, or a number that is neither a place in the SQL, a setting nor the error's code. */
  private static final Pattern BARE_VALUE =
      Pattern.compile(
          "(^\\d{6} \\(\\w{5}\\)|\\b(?:line|position|pos|timeout of) \\d++)"
              + "|\\b\\w++://\\S*+|(?<![\\w$])-?\\d[\\w.:+-]*(?<![.:])");

  private ErrorMask() {}

  /**
   * A message does not escape the quotes in a value, so one {@code ?} stands for all from its first
   * quote to its last.
   *
   * @param sql the statement that failed. In a compilation error, a quoted name stays if the shape
   *     of the statement has it too, since it is the cause and comes from no row.
   */
  public static String of(String message, @Nullable String sql) {
    boolean mayKeepNames = sql != null && message.contains("compilation error");
    String text = mayKeepNames ? unquoteNames(message, namesIn(Shape.of(sql))) : message;
    Matcher opener = OPENER.matcher(text);
    if (opener.find()) {
      text = text.substring(0, opener.start()) + "?" + ending(text, opener.start());
    }
    StringBuffer masked = new StringBuffer();
    Matcher value = BARE_VALUE.matcher(text);
    while (value.find()) {
      value.appendReplacement(masked, value.group(1) == null ? "?" : "$1");
    }
    return value.appendTail(masked).toString();
  }

  /** What follows the last value, unless the message was cut within it. */
  private static String ending(String text, int opener) {
    int last = text.length() - 1;
    while (last > opener && CLOSERS.indexOf(text.charAt(last)) < 0) {
      last--;
    }
    String ending = text.substring(last + 1);
    boolean isClosed =
        last > opener
            && !Character.isWhitespace(text.charAt(last - 1))
            && (ending.isEmpty() || !Character.isLetterOrDigit(ending.charAt(0)));
    return isClosed && ending.length() <= LONGEST_ENDING ? ending : "";
  }

  private static String unquoteNames(String message, Set<String> names) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Matcher name = NAME.matcher(message); name.find(); ) {
      if (names.contains(name.group(1).toUpperCase(Locale.ROOT))) {
        text.append(message, copied, name.start()).append(name.group().replaceAll("['\"]", ""));
        copied = name.end();
      }
    }
    return text.append(message, copied, message.length()).toString();
  }

  private static Set<String> namesIn(Shape shape) {
    Set<String> names = new HashSet<>();
    for (SqlTokens tokens = new SqlTokens(shape.text()); !tokens.atEnd(); tokens.advance()) {
      String name = tokens.isQuotedName() ? tokens.unquoted() : tokens.text();
      names.add(
          name.substring(tokens.isStage() ? 1 : 0).replace("/?", "").toUpperCase(Locale.ROOT));
    }
    return names;
  }
}
