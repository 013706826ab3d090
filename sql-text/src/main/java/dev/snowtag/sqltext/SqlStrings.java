package dev.snowtag.sqltext;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Snowflake's string constants and quoted names. */
public final class SqlStrings {
  private static final Pattern ESCAPE =
      Pattern.compile("''|\\\\(?:([0-7]{3})|(x\\p{XDigit}{2}|u\\p{XDigit}{4})|.)", Pattern.DOTALL);

  private SqlStrings() {}

  /** The constant that stands for exactly this text, on one line. */
  public static String quote(String text) {
    String escaped =
        text.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n").replace("\r", "\\r");
    // Not \0, which would swallow following digits as an octal escape.
    return "'" + escaped.replace("\0", "\\x00") + "'";
  }

  /** The name with exactly this spelling. */
  public static String quoteName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The value of what stands between the quotes. */
  public static String unescape(String body) {
    StringBuilder value = new StringBuilder();
    Matcher escape = ESCAPE.matcher(body);
    int end = 0;
    while (escape.find()) {
      value.append(body, end, escape.start());
      end = escape.end();
      if (escape.group(1) != null) {
        value.append((char) Integer.parseInt(escape.group(1), 8));
      } else if (escape.group(2) != null) {
        value.append((char) Integer.parseInt(escape.group(2).substring(1), 16));
      } else {
        String escaped = escape.group().substring(1);
        int control = "bfnrt0".indexOf(escaped);
        value.append(control < 0 ? escaped : "\b\f\n\r\t\0".substring(control, control + 1));
      }
    }
    return value.append(body, end, body.length()).toString();
  }
}
