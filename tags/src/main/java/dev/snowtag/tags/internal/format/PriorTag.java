package dev.snowtag.tags.internal.format;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tag that a query would have had without Snowtag. */
public final class PriorTag {
  public static final PriorTag NONE = new PriorTag("", null);

  private final String text;
  private final @Nullable Map<String, String> json;

  private PriorTag(String text, @Nullable Map<String, String> json) {
    this.text = text;
    this.json = json;
  }

  /** Reads a tag as Snowflake has it. */
  public static PriorTag of(String text) {
    boolean mayBeJson = text.length() <= TagFormat.MAX_BYTES && text.indexOf('{') >= 0;
    return new PriorTag(text, mayBeJson ? JsonObjectReader.read(text) : null);
  }

  /** Whether Snowpark or Snowtag made this tag, and not the application. */
  public boolean isAutomatic() {
    // Snowpark's is its own last frame, a line break, and the frame that called it.
    return isOurs() || (text.startsWith("com.snowflake.snowpark") && text.indexOf('\n') > 0);
  }

  /** What the application gave: this tag, or the one that an automatic tag carries inside. */
  public PriorTag withoutAutomatic() {
    if (!isAutomatic()) {
      return this;
    }
    String inner = json == null ? null : json.get(Keys.PRIOR);
    return inner == null ? NONE : of(inner);
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  public String text() {
    return text;
  }

  /** A key of a JSON tag, or under {@link Keys#PRIOR} any other tag, as a reader finds it. */
  public @Nullable String value(String key) {
    return json != null ? json.get(key) : key.equals(Keys.PRIOR) && !isEmpty() ? text : null;
  }

  boolean isJsonObject() {
    return json != null;
  }

  boolean hasKey(String key) {
    return json != null && json.containsKey(key);
  }

  /** What stands between the object's braces, as the application wrote it. */
  String members() {
    return text.substring(text.indexOf('{') + 1, text.lastIndexOf('}')).trim();
  }

  private boolean isOurs() {
    return hasKey(Keys.VERSION) && hasKey(Keys.RUN) && hasKey(Keys.CALLER);
  }
}
