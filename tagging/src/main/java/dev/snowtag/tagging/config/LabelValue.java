package dev.snowtag.tagging.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A label's text, with the parts that are read for each statement, as {@code ${mdc:tenant}} is. */
public final class LabelValue {
  /** Text, a source and a key in turn, and text at the end. */
  private final List<String> parts = new ArrayList<>();

  /** Looks up what a part names. */
  public interface Reader {
    /** The source is {@code mdc}, {@code baggage} or {@code span}. Null if there is no value. */
    @Nullable String read(String source, String key) throws ReflectiveOperationException;
  }

  /**
   * Reads a value whose variables have been filled in.
   *
   * @throws IllegalArgumentException if a part has an unknown source, or no key
   */
  LabelValue(String text) {
    int end = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", start + 2)) {
      int close = text.indexOf('}', start);
      int colon = text.indexOf(':', start);
      if (start < end || colon < 0 || close < colon) {
        continue;
      }
      String source = text.substring(start + 2, colon).trim().toLowerCase(Locale.ROOT);
      String key = text.substring(colon + 1, close).trim();
      if (key.isEmpty()
          || !(source.equals("mdc") || source.equals("baggage") || source.equals("span"))) {
        throw new IllegalArgumentException(
            "has ${"
                + source
                + ":...}, which names nothing; write ${VARIABLE}, ${mdc:KEY}, ${baggage:KEY} or"
                + " ${span:ATTRIBUTE}");
      }
      parts.add(text.substring(end, start));
      parts.add(source);
      parts.add(key);
      end = close + 1;
    }
    parts.add(text.substring(end));
  }

  /** Null if a part has no value: half a label could merge two tenants. */
  public @Nullable String fill(Reader reader) throws ReflectiveOperationException {
    String filled = parts.get(0);
    for (int i = 1; i < parts.size(); i += 3) {
      String value = reader.read(parts.get(i), parts.get(i + 1));
      if (value == null || value.isEmpty()) {
        return null;
      }
      filled = filled.concat(value).concat(parts.get(i + 2));
    }
    return filled;
  }
}
