package dev.snowtag.sqltext;

import java.util.regex.Pattern;

/** The parts of a name that a program makes up anew for each run or day. */
final class Names {
  private static final String[] TEMPORARY = {"SNOWTAG_TEMP_", "SNOWPARK_TEMP_"};

  private static final int LONG_NUMBER = 6;
  private static final int LONG_HEX = 8;

  private Names() {}

  /** With a {@code ?} for each date, long number, UUID or long run of hex digits. */
  static String withoutGeneratedParts(String name) {
    return mayBeGenerated(name) ? Generated.PART.matcher(name).replaceAll("$1?") : name;
  }

  /** Whether a DataFrame library named this object. */
  static boolean isTemporary(String name) {
    int start = name.startsWith("\"") || name.startsWith("@") ? 1 : 0;
    for (String prefix : TEMPORARY) {
      if (name.regionMatches(true, start, prefix, 0, prefix.length())) {
        return true;
      }
    }
    return false;
  }

  /** Spares nearly every name the pattern. */
  private static boolean mayBeGenerated(String name) {
    int digits = 0;
    int hex = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      digits += c >= '0' && c <= '9' ? 1 : 0;
      hex = Character.digit(c, 16) < 0 ? 0 : hex + 1;
      if (digits >= LONG_NUMBER || hex >= LONG_HEX) {
        return true;
      }
    }
    return name.contains("_TEMP_") || name.contains("_temp_");
  }

  private static final class Generated {
    private static final String UUID = "\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}";
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String DATE =
        "(?<!\\d)(?:" + YEAR + "[-_]\\d\\d|\\d\\d[-_]\\d\\d[-_]" + YEAR + ")(?!\\d)";
    private static final String RUN = "\\p{XDigit}{" + LONG_HEX + ",}+|\\d{" + LONG_NUMBER + ",}+";

    /** The day, the time or a counter that follows is part of it. */
    private static final String SEQUEL = "(?:[-_:T]\\d++(?!\\p{XDigit}))*+";

    static final Pattern PART =
        Pattern.compile(
            String.format(
                "(%s)\\w++|(?:%s|%s|%s)%s", String.join("|", TEMPORARY), UUID, DATE, RUN, SEQUEL),
            Pattern.CASE_INSENSITIVE);
  }
}
