package dev.snowtag.tags.internal.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A template such as {@code {class}.{method}_{trace_id}_{run}}. */
public final class TextFormat implements TagFormat {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([\\w.-]+)}");
  private static final String LABEL = "label.";
  private static final String CLASS = "class";
  private static final String METHOD = "method";

  /** Text and placeholder names in turn, starting and ending with text. */
  private final List<String> parts = new ArrayList<>();

  /**
   * Reads a template.
   *
   * @param labels the labels that may be named without {@code label.}
   * @throws IllegalArgumentException if it has no placeholder, or an unknown one
   */
  public TextFormat(String template, Set<String> labels) {
    Matcher matcher = PLACEHOLDER.matcher(template);
    int end = 0;
    while (matcher.find()) {
      String name = matcher.group(1);
      boolean known = name.equals(CLASS) || name.equals(METHOD) || name.startsWith(LABEL);
      known |= Keys.isBuiltIn(name) || Keys.isBuiltIn(Keys.CLASH_PREFIX + name);
      if (!known && !labels.contains(name)) {
        throw new IllegalArgumentException("has the unknown placeholder {" + name + "}");
      }
      parts.add(template.substring(end, matcher.start()));
      parts.add(name);
      end = matcher.end();
    }
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("is neither json nor a template such as {caller}_{run}");
    }
    parts.add(template.substring(end));
  }

  @Override
  public @Nullable String render(Map<String, String> values, PriorTag prior) {
    String whole = fill(values, prior);
    String path = values.get(Keys.PATH);
    if (!Utf8.fits(whole) && path != null) {
      Map<String, String> shorter = new HashMap<>(values);
      shorter.remove(Keys.PATH);
      String cut = CallPath.shorten(path, MAX_BYTES - Utf8.length(fill(shorter, prior)));
      shorter.put(Keys.PATH, cut == null ? "" : cut);
      whole = fill(shorter, prior);
    }
    if (Utf8.fits(whole)) {
      return whole;
    }
    return prior.isEmpty() ? Utf8.clip(whole, MAX_BYTES) : null;
  }

  private String fill(Map<String, String> values, PriorTag prior) {
    StringBuilder tag = new StringBuilder(prior.isEmpty() ? "" : prior.text() + " ");
    for (int i = 0; i < parts.size(); i++) {
      tag.append(i % 2 == 0 ? parts.get(i) : value(parts.get(i), values));
    }
    return tag.toString();
  }

  private static String value(String name, Map<String, String> values) {
    if (name.equals(CLASS) || name.equals(METHOD)) {
      String caller = values.getOrDefault(Keys.CALLER, ".");
      int dot = caller.lastIndexOf('.');
      return name.equals(CLASS) ? caller.substring(0, dot) : caller.substring(dot + 1);
    }
    return name.startsWith(LABEL)
        ? values.getOrDefault(name.substring(LABEL.length()), "")
        : values.getOrDefault(name, values.getOrDefault(Keys.CLASH_PREFIX + name, ""));
  }
}
