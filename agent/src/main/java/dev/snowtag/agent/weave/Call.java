package dev.snowtag.agent.weave;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call of a hooked method. Woven code hands it over as an array, which any loader can make. */
public final class Call {
  static final int FEED = 0;
  static final int METHOD = 1;
  static final int TARGET = 2;
  static final int ARGUMENTS = 3;

  private static final Feed[] FEEDS = Feed.values();

  private final @Nullable Object[] parts;

  public Call(@Nullable Object[] parts) {
    this.parts = parts;
  }

  public Feed feed() {
    return FEEDS[(Integer) Objects.requireNonNull(parts[FEED])];
  }

  public String method() {
    return (String) Objects.requireNonNull(parts[METHOD]);
  }

  /** The method's {@code this}. A static method has none. */
  public Object target() {
    return Objects.requireNonNull(parts[TARGET]);
  }

  /** Counted from zero; a primitive is boxed. Null past the last. */
  public @Nullable Object argument(int index) {
    return ARGUMENTS + index < parts.length ? parts[ARGUMENTS + index] : null;
  }

  /** For a {@link Feed#REQUEST}. */
  public void replaceSql(String sql) {
    parts[ARGUMENTS] = sql;
  }
}
