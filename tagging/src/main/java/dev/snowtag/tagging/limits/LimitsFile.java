package dev.snowtag.tagging.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.tags.internal.format.Keys;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file of limits. It takes all of it or none, since half a rule may block everything. */
public final class LimitsFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_RULES = 1000;
  private static final String WHEN = "when.";
  private static final Pattern LENGTH =
      Pattern.compile("([1-9][0-9]{0,4}) *(s|sec|seconds?|m|min|minutes?|h|hours?)");

  private final Map<String, Rule> rules = new LinkedHashMap<>();
  private final Set<String> given = new HashSet<>();

  private LimitsFile() {}

  public static String textOf(Path file) throws BadLimits {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new BadLimits("is larger than a megabyte");
      } else if (!Files.isRegularFile(file)) {
        throw new BadLimits("is not a file");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(file))).toString();
    } catch (NoSuchFileException missing) {
      throw new BadLimits("does not exist");
    } catch (CharacterCodingException otherEncoding) {
      throw new BadLimits("is not in UTF-8");
    } catch (IOException | SecurityException unreadable) {
      throw new BadLimits("cannot be read (" + unreadable.getClass().getSimpleName() + ")");
    }
  }

  public static Rules parse(String text) throws BadLimits {
    LimitsFile file = new LimitsFile();
    for (String[] setting : settings(text)) {
      file.add(setting[0], unquoted(setting[1].trim()));
    }
    for (Rule rule : file.rules.values()) {
      file.checkIsWhole(rule);
    }
    if (file.rules.size() > MAX_RULES) {
      throw new BadLimits("has more than " + MAX_RULES + " rules");
    }
    return new Rules(new ArrayList<>(file.rules.values()));
  }

  /** Each name and value in order, with those that {@link Properties} would drop as repeats. */
  private static List<String[]> settings(String text) throws BadLimits {
    List<String[]> settings = new ArrayList<>();
    Properties recording =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object name, Object value) {
            settings.add(new String[] {(String) name, (String) value});
            return null;
          }
        };
    try {
      recording.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
    } catch (IOException | IllegalArgumentException badEscape) {
      throw new BadLimits("has a \\u that four hexadecimal digits do not follow");
    }
    return settings;
  }

  private void add(String setting, String value) throws BadLimits {
    int dot = setting.indexOf('.');
    if (dot <= 0) {
      throw new BadLimits("has a line that starts with '" + setting + "', and not with RULE.WORD");
    }
    Rule rule = rules.computeIfAbsent(setting.substring(0, dot), Rule::new);
    String written = setting.substring(dot + 1);
    String word = written.toLowerCase(Locale.ROOT);
    boolean isCondition = word.startsWith(WHEN) && word.length() > WHEN.length();
    if (!given.add(rule.name() + "." + word)) {
      throw mistake(rule, written + " is given twice");
    } else if (isCondition && value.isEmpty()) {
      throw mistake(rule, written + " has no value");
    } else if (isCondition) {
      rule.conditions.put(keyOf(written.substring(WHEN.length())), new Glob(value));
    } else {
      set(rule, word, value.toLowerCase(Locale.ROOT));
    }
  }

  /** Built-in keys are in lower case. A label is spelt as its owner spells it. */
  private static String keyOf(String written) {
    String lower = written.toLowerCase(Locale.ROOT);
    return lower.equals(Rule.METHOD) || Keys.builtIn().contains(lower) ? lower : written;
  }

  private static void set(Rule rule, String word, String value) throws BadLimits {
    switch (word) {
      case "timeout":
        rule.timeoutSeconds = seconds(rule, value);
        break;
      case "max_queries":
        rule.maxQueries = count(rule, word, value);
        break;
      case "max_concurrent":
        rule.maxConcurrent = count(rule, word, value);
        break;
      case "per":
        rule.isPerRun = isSecond(rule, word, value, "step", "run");
        break;
      case "block":
        rule.blocks = isSecond(rule, word, value, "false", "true");
        break;
      case "mode":
        rule.onlyWarns = isSecond(rule, word, value, "enforce", "warn");
        break;
      default:
        throw mistake(
            rule,
            "'"
                + word
                + "' is none of when.KEY, timeout, max_queries, per, max_concurrent, block and mode");
    }
  }

  private void checkIsWhole(Rule rule) throws BadLimits {
    if (given.contains(rule.name() + ".per") && rule.maxQueries == 0) {
      throw mistake(rule, "per needs max_queries");
    } else if (rule.timeoutSeconds == 0
        && rule.maxQueries == 0
        && rule.maxConcurrent == 0
        && !given.contains(rule.name() + ".block")) {
      throw mistake(rule, "it has none of timeout, max_queries, max_concurrent and block");
    }
  }

  private static int seconds(Rule rule, String value) throws BadLimits {
    Matcher length = LENGTH.matcher(value);
    if (!length.matches()) {
      throw mistake(rule, "timeout must be such as 30s, 5m or 2h, not '" + value + "'");
    }
    char unit = length.group(2).charAt(0);
    return Integer.parseInt(length.group(1)) * (unit == 'h' ? 3600 : unit == 'm' ? 60 : 1);
  }

  private static int count(Rule rule, String word, String value) throws BadLimits {
    if (!value.matches("[1-9][0-9]{0,8}")) {
      throw mistake(rule, word + " must be a whole number from 1, not '" + value + "'");
    }
    return Integer.parseInt(value);
  }

  private static boolean isSecond(Rule rule, String word, String value, String first, String second)
      throws BadLimits {
    if (!value.equals(first) && !value.equals(second)) {
      throw mistake(rule, word + " must be " + first + " or " + second + ", not '" + value + "'");
    }
    return value.equals(second);
  }

  /** Properties keep quotes, and a condition with them would fit nothing. */
  private static String unquoted(String value) {
    return value.matches("\".*\"|'.*'") ? value.substring(1, value.length() - 1) : value;
  }

  private static BadLimits mistake(Rule rule, String problem) {
    return new BadLimits("has a mistake in the rule '" + rule.name() + "': " + problem);
  }
}
