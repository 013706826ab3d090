package dev.snowtag.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.Shape;
import dev.snowtag.sqltext.SqlMask;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The shapes and checksums that baselines of format 1 hold. They are stored data, so these patterns
 * never change, whatever the lexer learns.
 */
final class FormatOne implements Matching {
  private static final int MAX_SQL = 200;

  private static final String START = "(?<!\\w)";
  private static final String NAME = "\"[^\"]*+\"|[A-Za-z_$]*\\$[0-9][\\w$]*+";
  private static final String COMMENT = "--[^\\n]*+|//[^\\n]*+|/\\*.*?(?:\\*/|\\z)";
  private static final String STRING =
      "'(?:[^'\\\\]++|\\\\(?:.|\\z)|'')*+(?:'|\\z)|\\$\\$.*?(?:\\$\\$|\\z)";
  private static final String NUMBER =
      START + "(?:\\.[0-9]++|[0-9]++\\.?[0-9]*+)(?:[eE][-+]?[0-9]++)?";
  private static final Pattern TOKEN =
      pattern(
          "(%s)|(%s)|%s|%s|%s(?:TRUE|FALSE)(?!\\w)"
              .formatted(NAME, COMMENT, STRING, NUMBER, START));
  private static final Pattern SPACES = pattern("[ \\t\\n\\f\\r]++");
  private static final Pattern ENDS = pattern("^[ ;]++|[ ;]++\\z");
  private static final Pattern SIGN_OR_TEMPORARY =
      pattern("([=<>(,] ?)[-+]\\?|(?:SNOWTAG|SNOWPARK)_TEMP_\\w++");

  private static final String ITEM = " ?(?:[-+]?:?\\?|NULL|DEFAULT)(?:::\\w++)? ?";
  private static final String ITEMS = "\\(" + ITEM + "(?:," + ITEM + ")*+";
  private static final String ROWS = ITEMS + "\\)(?: ?, ?" + ITEMS + "\\))*+";
  private static final String ANY_ROW = "\\((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))*+\\)";
  private static final String CUT_OFF = "(?: ?, ?(?:\\([^()]*+)?\\z)?";
  private static final Pattern LIST =
      pattern(
          "%s(IN|VALUES) ?(?:%s%s|\\( ?%s ?\\)|%s,?\\z)"
              .formatted(START, ROWS, CUT_OFF, ROWS, ITEMS));
  private static final Pattern MORE_ROWS =
      pattern("%s(VALUES ?%s)(?: ?, ?%s)++%s".formatted(START, ANY_ROW, ANY_ROW, CUT_OFF));

  /** Journals of that time had no digest after a cut, and masked any name that these equalled. */
  private static final Pattern DIGEST = pattern("(?<=…) #\\p{XDigit}{16}\\z");

  private static final Pattern MASKED_THEN =
      pattern(
          "((?:PASSWORD|PASSPHRASE|SECRET|SECRET_KEY|SECRET_STRING|TOKEN|MASTER_KEY|KEY_ID|URL)"
              + " ?= ?)(?:[\\w$]++|\"[^\"]*+\")(?![.(])");

  private final Map<@Nullable String, String> shapes = new HashMap<>();

  /** The second is for a value that today's journals mask, and those of that time did not. */
  @Override
  public List<?> keysOf(Entry entry) {
    return List.of(entry.sql(), SqlMask.of(entry.sql()));
  }

  @Override
  public List<?> keysOf(Sent sent) {
    String shape = shapeOf(sent);
    return List.of(written(shape), written(MASKED_THEN.matcher(shape).replaceAll("$1?")));
  }

  @Override
  public Predicate<Sent> patternOf(Entry entry) {
    String[] parts = entry.sql().split(Pattern.quote(Entry.WILDCARD), -1);
    return sent -> {
      String shape = shapeOf(sent);
      int at = shape.startsWith(parts[0]) ? parts[0].length() : -1;
      for (int i = 1; at >= 0 && i < parts.length - 1; i++) {
        int found = shape.indexOf(parts[i], at);
        at = found < 0 ? -1 : found + parts[i].length();
      }
      String last = parts[parts.length - 1];
      return at >= 0 && shape.length() - last.length() >= at && shape.endsWith(last);
    };
  }

  /** Journals of that time did not count a statement that reads the tag as part of its run. */
  static boolean mayNeverHaveCounted(Sent sent) {
    return pattern("query_tag|^show parameters").matcher(sent.shape().text()).find();
  }

  private String shapeOf(Sent sent) {
    return shapes.computeIfAbsent(
        sent.example(), sql -> sql == null ? Shape.UNKNOWN.text() : shapeOf(sql));
  }

  private static String shapeOf(String sql) {
    String text =
        TOKEN
            .matcher(DIGEST.matcher(sql).replaceAll(""))
            .replaceAll(
                token ->
                    token.group(1) != null
                        ? Matcher.quoteReplacement(token.group(1))
                        : token.group(2) != null ? " " : "?");
    text = ENDS.matcher(SPACES.matcher(text).replaceAll(" ")).replaceAll("");
    text = SIGN_OR_TEMPORARY.matcher(text).replaceAll("$1?");
    return MORE_ROWS.matcher(LIST.matcher(text).replaceAll("$1 (?)")).replaceAll("$1");
  }

  private static String written(String shape) {
    String line = Words.oneLine(shape);
    if (line.codePointCount(0, line.length()) <= MAX_SQL) {
      return line;
    }
    CRC32 checksum = new CRC32();
    checksum.update(line.getBytes(UTF_8));
    return line.substring(0, line.offsetByCodePoints(0, MAX_SQL - 10))
        + " #"
        + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }
}
