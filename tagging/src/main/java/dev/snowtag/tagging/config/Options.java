package dev.snowtag.tagging.config;

import dev.snowtag.tags.internal.format.JsonFormat;
import dev.snowtag.tags.internal.format.Keys;
import dev.snowtag.tags.internal.format.TagFormat;
import dev.snowtag.tags.internal.format.TextFormat;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The checked options. A bad one is reported and falls back to its default. */
public final class Options {
  private static final List<String> NAMES =
      Arrays.asList(
          "app",
          "run",
          "include",
          "skip",
          "format",
          "existing",
          "children",
          "handoff",
          "log",
          "journal",
          "journal_mb",
          "limits",
          "enabled");
  private static final int DEFAULT_JOURNAL_MB = 2048;

  private final Map<String, String> given;
  private final Diagnostics diagnostics;
  private final Map<String, LabelValue> labels = new LinkedHashMap<>();
  private final @Nullable TextFormat template;
  private final String existing;
  private final String log;
  private final boolean tagsChildren;
  private final boolean followsHandOffs;
  private final boolean enabled;
  private final int journalMegabytes;

  /** Reads the options; {@code flag} is the text after the agent jar's name. */
  public Options(String flag, Environment environment, Diagnostics diagnostics) {
    this.given = OptionSources.read(flag, environment, diagnostics);
    this.diagnostics = diagnostics;
    for (Map.Entry<String, String> option : given.entrySet()) {
      String name = option.getKey();
      if (name.startsWith(OptionSources.LABEL)) {
        addLabel(name.substring(OptionSources.LABEL.length()), option.getValue());
      } else if (!NAMES.contains(name)) {
        reject(name, "is unknown; the options are " + String.join(", ", NAMES) + ", label.<key>");
      }
    }
    template = readTemplate();
    existing = choice("existing", "merge", "keep", "replace");
    log = choice("log", "warn", "queries", "debug");
    tagsChildren = choice("children", "none", "session").equals("session");
    followsHandOffs = choice("handoff", "false", "true").equals("true");
    enabled = choice("enabled", "true", "false").equals("true");
    journalMegabytes = readJournalMegabytes();
  }

  public @Nullable String app() {
    return given.get("app");
  }

  public @Nullable String run() {
    return given.get("run");
  }

  public Map<String, LabelValue> labels() {
    return Collections.unmodifiableMap(labels);
  }

  public List<String> include() {
    return prefixes("include");
  }

  public List<String> skip() {
    return prefixes("skip");
  }

  public TagFormat format() {
    return template != null ? template : new JsonFormat();
  }

  public boolean keepsExisting() {
    return existing.equals("keep");
  }

  public boolean replacesExisting() {
    return existing.equals("replace");
  }

  public boolean tagsChildren() {
    return tagsChildren;
  }

  /** Whether the user's default tag is of any use: to keep beside ours, or to put back. */
  public boolean needsDefaultTag() {
    return enabled && (!replacesExisting() || tagsChildren);
  }

  public boolean followsHandOffs() {
    return followsHandOffs;
  }

  public boolean logsQueries() {
    return !log.equals("warn");
  }

  public boolean logsDebug() {
    return log.equals("debug");
  }

  /** The journal's folder; null for no journal. */
  public @Nullable File journal() {
    String folder = given.get("journal");
    return folder == null ? null : new File(folder.trim());
  }

  public long journalBytes() {
    return (long) journalMegabytes << 20;
  }

  /** The file of limits; null for none. */
  public @Nullable File limits() {
    String file = given.get("limits");
    return file == null ? null : new File(file.trim());
  }

  public boolean enabled() {
    return enabled;
  }

  private void addLabel(String key, String value) {
    if (key.isEmpty()) {
      reject(OptionSources.LABEL, "needs a key, as in label.team");
    } else if (Keys.isReserved(key)) {
      reject(OptionSources.LABEL + key, "names a built-in key of the tag; choose another");
    } else {
      try {
        labels.put(key, new LabelValue(value));
      } catch (IllegalArgumentException bad) {
        reject(OptionSources.LABEL + key, String.valueOf(bad.getMessage()));
      }
    }
  }

  private int readJournalMegabytes() {
    String value = given.get("journal_mb");
    if (value == null) {
      return DEFAULT_JOURNAL_MB;
    } else if (value.trim().matches("[1-9][0-9]{0,8}")) {
      return Integer.parseInt(value.trim());
    }
    reject("journal_mb", "must be a whole number of megabytes, from 1");
    return DEFAULT_JOURNAL_MB;
  }

  private @Nullable TextFormat readTemplate() {
    String format = given.get("format");
    if (format == null || format.trim().equalsIgnoreCase("json")) {
      return null;
    }
    try {
      return new TextFormat(format, labels.keySet());
    } catch (IllegalArgumentException bad) {
      reject("format", String.valueOf(bad.getMessage()));
      return null;
    }
  }

  /**
   * The option's value, which must be one of {@code allowed}, of which the first is the default.
   */
  private String choice(String name, String... allowed) {
    String value = given.getOrDefault(name, allowed[0]).trim().toLowerCase(Locale.ROOT);
    if (Arrays.asList(allowed).contains(value)) {
      return value;
    }
    reject(name, "must be one of " + String.join(", ", allowed));
    return allowed[0];
  }

  private List<String> prefixes(String name) {
    List<String> prefixes = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(given.getOrDefault(name, ""), ",;:* \t");
    while (tokens.hasMoreTokens()) {
      prefixes.add(tokens.nextToken());
    }
    return prefixes;
  }

  private void reject(String name, String problem) {
    diagnostics.warn("The option '" + name + "' " + problem + ". It is ignored.");
  }
}
