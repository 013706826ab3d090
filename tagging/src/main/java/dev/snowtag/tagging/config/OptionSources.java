package dev.snowtag.tagging.config;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Gathers options from the agent's flag, system properties and environment variables, in that order
 * of precedence. It runs in premain, so it uses no lambda and no regular expression.
 */
final class OptionSources {
  static final String LABEL = "label.";

  private static final String PROPERTY = "snowtag.";
  private static final String VARIABLE = "SNOWTAG_";
  private static final String CLI_VARIABLE = "SNOWTAG_URL";

  /** The Maven plugin's own. Maven hands it on to the tests. */
  private static final String PLUGIN_PROPERTY = "snowtag.update";

  private final Map<String, String> options = new LinkedHashMap<>();
  private final Environment environment;
  private final Diagnostics diagnostics;

  private OptionSources(Environment environment, Diagnostics diagnostics) {
    this.environment = environment;
    this.diagnostics = diagnostics;
  }

  static Map<String, String> read(String flag, Environment environment, Diagnostics diagnostics) {
    OptionSources sources = new OptionSources(environment, diagnostics);
    sources.readVariables();
    sources.readProperties();
    sources.readFlag(flag);
    return sources.options;
  }

  private void readVariables() {
    Map<String, String> sorted = new TreeMap<>();
    for (Map.Entry<String, String> variable : environment.variables.entrySet()) {
      if (variable.getKey().startsWith(VARIABLE) && !variable.getKey().equals(CLI_VARIABLE)) {
        String name = variable.getKey().substring(VARIABLE.length()).toLowerCase(Locale.ROOT);
        sorted.put(
            name.startsWith("label_") ? LABEL + name.substring(LABEL.length()) : name,
            variable.getValue());
      }
    }
    for (Map.Entry<String, String> option : sorted.entrySet()) {
      put(option.getKey(), option.getValue());
    }
  }

  private void readProperties() {
    for (String name : new TreeSet<>(environment.properties.stringPropertyNames())) {
      if (name.startsWith(PROPERTY) && !name.equals(PLUGIN_PROPERTY)) {
        put(name.substring(PROPERTY.length()), environment.properties.getProperty(name, ""));
      }
    }
  }

  private void readFlag(String flag) {
    Map<String, String> given = new LinkedHashMap<>();
    String name = "";
    for (String part : flag.split(",", -1)) {
      int equals = part.indexOf('=');
      if (equals >= 0) {
        name = part.substring(0, equals).trim();
      }
      String value = part.substring(equals + 1);
      boolean isList = name.equalsIgnoreCase("include") || name.equalsIgnoreCase("skip");
      if (isList && (equals >= 0 || value.indexOf('.') > 0)) {
        given.put(name, given.getOrDefault(name, "") + "," + value);
      } else if (equals >= 0) {
        given.put(name, value);
      } else if (!part.trim().isEmpty()) {
        diagnostics.warn(
            "The option '"
                + part.trim()
                + "' has no value and is ignored. Write name=value, and give a value with a comma"
                + " as a system property.");
      }
    }
    for (Map.Entry<String, String> option : given.entrySet()) {
      put(option.getKey(), option.getValue());
    }
  }

  /** An empty value counts as absent, so that an unset variable leaves the default in force. */
  private void put(String name, String value) {
    String lower = name.toLowerCase(Locale.ROOT);
    boolean isLabel = lower.startsWith(LABEL);
    String option = isLabel ? LABEL + name.substring(LABEL.length()) : lower;
    String expanded = expand(option, value, isLabel);
    if (!expanded.trim().isEmpty()) {
      options.put(option, expanded);
    }
  }

  /** Fills in each {@code ${NAME}}. Half a value could merge two runs, so one gap empties it. */
  private String expand(String option, String value, boolean isLabel) {
    StringBuilder expanded = new StringBuilder();
    int end = 0;
    for (int start = value.indexOf("${"); start >= 0; start = value.indexOf("${", start + 2)) {
      int close = start + 2;
      while (close < value.length() && isNamePart(value.charAt(close))) {
        close++;
      }
      if (close > start + 2 && value.startsWith("}", close)) {
        String variable = environment.variable(value.substring(start + 2, close));
        if (variable == null) {
          return ignore(option, value.substring(start, close + 1) + ", a variable that is not set");
        }
        expanded.append(value, end, start).append(variable);
        end = close + 1;
      } else if (!isLabel && value.startsWith(":", close) && value.indexOf('}', close) > 0) {
        return ignore(option, value.substring(start, close) + ":...}, which only a label can read");
      }
    }
    return expanded.append(value, end, value.length()).toString();
  }

  private String ignore(String option, String problem) {
    diagnostics.warn("The option '" + option + "' has " + problem + ". It is ignored.");
    return "";
  }

  private static boolean isNamePart(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }
}
