package dev.snowtag.tagging.caller;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Scala spells out what a JVM name cannot hold: {@code +=} is {@code $plus$eq}. */
final class ScalaNames {
  private static final String SYMBOLS = "+-*/=<>!#%^&|~?@:\\";
  private static final List<String> WORDS =
      Arrays.asList(
          "plus", "minus", "times", "div", "eq", "less", "greater", "bang", "hash", "percent", "up",
          "amp", "bar", "tilde", "qmark", "at", "colon", "bslash");

  /** A word must end there, since Kotlin names a local function {@code outer$minutes}. */
  private static final Pattern CODE =
      Pattern.compile("\\$(?:u([0-9A-F]{4})|(" + String.join("|", WORDS) + ")(?![a-z]))");

  private ScalaNames() {}

  static boolean isEncoded(String name) {
    return CODE.matcher(name).find();
  }

  /** The name in the source, without a suffix such as {@code $1}. */
  static String decode(String name) {
    StringBuilder decoded = new StringBuilder();
    Matcher code = CODE.matcher(name);
    int at = 0;
    while (at < name.length()) {
      if (name.charAt(at) != '$') {
        decoded.append(name.charAt(at++));
      } else if (code.region(at, name.length()).lookingAt()) {
        String hex = code.group(1);
        decoded.append(
            hex != null
                ? (char) Integer.parseInt(hex, 16)
                : SYMBOLS.charAt(WORDS.indexOf(code.group(2))));
        at = code.end();
      } else {
        break;
      }
    }
    return decoded.toString();
  }
}
