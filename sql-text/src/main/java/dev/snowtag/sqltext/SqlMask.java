package dev.snowtag.sqltext;

import java.util.regex.Pattern;

/** Takes the values out of SQL: comments go, and each literal, URL or staged path becomes a ?. */
public final class SqlMask {
  private static final int MAX_CHARS = 1_000_000;

  /** Snowflake takes these properties' values in double quotes, or in none. */
  private static final Pattern SECRET_PROPERTY =
      Pattern.compile(
          "\\w*(PASSWORD|PASSPHRASE|SECRET|SECRET_KEY|SECRET_STRING|TOKEN|MASTER_KEY|KEY_ID|URL)",
          Pattern.CASE_INSENSITIVE);

  private final String sql;
  private final SqlTokens tokens;
  private final StringBuilder masked = new StringBuilder();

  /** Where the last token that was read ends. */
  private int done;

  /** How much had been written at the first string; negative before it. */
  private int firstString = -1;

  private SqlMask(String sql) {
    this.sql = sql;
    tokens = new SqlTokens(sql);
  }

  /** Where the quotes do not pair up, as with {@code 'O'Brien'}, as {@link #upToFirstString}. */
  public static String of(String sql) {
    SqlMask mask = new SqlMask(sql);
    return mask.read() ? mask.masked.toString() : mask.cut();
  }

  /** For SQL that may be malformed, in which any word after a quote may be part of a value. */
  public static String upToFirstString(String sql) {
    SqlMask mask = new SqlMask(sql);
    return mask.read() && mask.firstString < 0 ? mask.masked.toString() : mask.cut();
  }

  private String cut() {
    return (firstString < 0 ? masked.toString() : masked.substring(0, firstString)) + "? …";
  }

  /** False where the quotes are in doubt. */
  private boolean read() {
    int wordStart = 0;
    int wordEnd = 0;
    boolean isSecret = false;
    while (!tokens.atEnd() && masked.length() < MAX_CHARS) {
      int start = tokens.start();
      int end = tokens.end();
      copySpace(start);
      if (tokens.isString()) {
        firstString = firstString < 0 ? masked.length() : firstString;
        if (Character.isLetterOrDigit(charAt(end)) || followsWord(start)) {
          return false;
        }
        masked.append('?');
      } else if (startsNumber(start)) {
        end = endOfNumber(start);
        masked.append('?');
      } else if (tokens.isWord() && sql.startsWith("://", end)) {
        end = endOfPath(end);
        masked.append('?');
      } else if (tokens.is("@")) {
        end = copyStage(start);
      } else if (isSecret && (tokens.isWord() || tokens.isQuoted()) && !continuesName(end)) {
        masked.append('?');
      } else {
        masked.append(sql, start, end);
      }
      isSecret =
          tokens.is("=") && SECRET_PROPERTY.matcher(sql).region(wordStart, wordEnd).matches();
      wordStart = start;
      wordEnd = end;
      done = end;
      tokens.resumeAt(end);
    }
    boolean isQuoteOpen = tokens.atEnd() && tokens.start() < sql.length();
    if (isQuoteOpen) {
      copySpace(tokens.start());
    }
    return !isQuoteOpen;
  }

  /** Keeps the layout, unless there is a comment in it. */
  private void copySpace(int until) {
    if (masked.length() == 0) {
      return;
    }
    for (int at = done; at < until; at++) {
      if (sql.charAt(at) > ' ') {
        masked.append(' ');
        return;
      }
    }
    masked.append(sql, done, until);
  }

  /** Keeps the stage's name, and masks the path in it. */
  private int copyStage(int start) {
    int end = endOfPath(start);
    int name = start;
    while (name < end && "/'".indexOf(sql.charAt(name)) < 0 && !sql.startsWith("--", name)) {
      name++;
    }
    masked.append(sql, start, name);
    if (name == end || sql.charAt(name) != '/' || sql.startsWith("/*", name)) {
      return name;
    }
    masked.append("/?");
    return end;
  }

  private int endOfPath(int from) {
    int at = from;
    while (charAt(at) > ' ' && ";)'".indexOf(charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  private boolean startsNumber(int at) {
    return isDigit(at) || (charAt(at) == '.' && isDigit(at + 1));
  }

  /** Takes in a fraction, an exponent and hexadecimal digits. */
  private int endOfNumber(int start) {
    int at = start;
    while (Character.isLetterOrDigit(charAt(at)) || charAt(at) == '.' || isSignOfExponent(at)) {
      at++;
    }
    return at;
  }

  private boolean isSignOfExponent(int at) {
    return "+-".indexOf(charAt(at)) >= 0 && "eE".indexOf(charAt(at - 1)) >= 0 && isDigit(at + 1);
  }

  /** As in {@code cats' bones}, but not as in the binary literal {@code X'AB'}. */
  private boolean followsWord(int at) {
    return at > 1 && Character.isLetter(charAt(at - 1)) && Character.isLetter(charAt(at - 2));
  }

  private boolean continuesName(int at) {
    return charAt(at) == '.' || charAt(at) == '(';
  }

  private boolean isDigit(int at) {
    return charAt(at) >= '0' && charAt(at) <= '9';
  }

  private char charAt(int at) {
    return at < sql.length() ? sql.charAt(at) : ' ';
  }
}
