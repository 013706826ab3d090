package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tag values that hold on one thread until this is closed.
 *
 * <p>Version 1 of the bridge is the shape of a node: an immutable {@code Object[]} of the outer
 * node, or null, and a {@code String[]} of keys and values.
 */
public final class Scope implements AutoCloseable {
  private final ThreadLocal<@Nullable Object[]> slot = AgentLink.scopes();
  private final @Nullable Object @Nullable [] previous = slot.get();
  private final @Nullable Object[] node;

  private Scope(@Nullable Object @Nullable [] outer, String... keysAndValues) {
    // Empty nodes only mark a place, and would pile up as tasks hand their scopes on.
    node = node(keysAndValues.length == 0 ? skipEmpty(outer) : outer, keysAndValues);
    slot.set(node);
  }

  /** Opens a scope inside the innermost one. */
  public static Scope open(String... keysAndValues) {
    return new Scope(AgentLink.innermost(), keysAndValues);
  }

  /** Leaves this thread with no scopes until the result is closed. */
  public static Scope hideAll() {
    return new Scope(null);
  }

  public static boolean isAnyOpen() {
    return skipEmpty(AgentLink.innermost()) != null;
  }

  /** The scopes that are open on this thread now. */
  public static Snapshot snapshot() {
    return new Snapshot(AgentLink.innermost());
  }

  /** The value that the innermost scope with this key gives it. */
  public static @Nullable String innermost(String key) {
    for (@Nullable Object[] node = AgentLink.innermost(); node != null; node = outer(node)) {
      String[] pairs = pairs(node);
      for (int i = 0; i < pairs.length; i += 2) {
        if (pairs[i].equals(key)) {
          return pairs[i + 1];
        }
      }
    }
    return null;
  }

  /** The values in force: names joined outermost first, and for other keys the innermost value. */
  public static Map<String, String> values() {
    @Nullable Object[] node = AgentLink.innermost();
    if (node == null) {
      return Collections.emptyMap();
    }
    Deque<String[]> outermostFirst = new ArrayDeque<>();
    for (; node != null; node = outer(node)) {
      outermostFirst.push(pairs(node));
    }
    Map<String, String> values = new LinkedHashMap<>();
    StringBuilder path = new StringBuilder();
    for (String[] pairs : outermostFirst) {
      for (int i = 0; i < pairs.length; i += 2) {
        if (pairs[i].equals(Keys.SCOPE)) {
          path.append(path.length() == 0 ? "" : "/").append(pairs[i + 1]);
        } else {
          values.put(pairs[i], pairs[i + 1]);
        }
      }
    }
    values.put(Keys.SCOPE, path.toString());
    return Collections.unmodifiableMap(values);
  }

  /** Does nothing where this scope is not in force: on another thread, or after an outer close. */
  @Override
  public void close() {
    if (isWithin(slot.get(), node)) {
      if (previous == null) {
        AgentLink.clear(slot);
      } else {
        slot.set(previous);
      }
    }
  }

  static @Nullable Object[] node(@Nullable Object @Nullable [] outer, String... keysAndValues) {
    return new Object[] {outer, keysAndValues};
  }

  static boolean isWithin(@Nullable Object @Nullable [] innermost, @Nullable Object[] node) {
    @Nullable Object[] open = innermost;
    while (open != null && open != node) {
      open = outer(open);
    }
    return open != null;
  }

  private static @Nullable Object @Nullable [] skipEmpty(@Nullable Object @Nullable [] innermost) {
    @Nullable Object[] node = innermost;
    while (node != null && pairs(node).length == 0) {
      node = outer(node);
    }
    return node;
  }

  private static @Nullable Object @Nullable [] outer(@Nullable Object[] node) {
    return (Object[]) node[0];
  }

  private static String[] pairs(@Nullable Object[] node) {
    return (String[]) Objects.requireNonNull(node[1]);
  }

  /** Scopes on their way to another thread. */
  public static final class Snapshot {
    private final @Nullable Object @Nullable [] node;

    private Snapshot(@Nullable Object @Nullable [] node) {
      this.node = node;
    }

    /** Puts these scopes in the place of this thread's own, until the result is closed. */
    public Scope resume() {
      return new Scope(node);
    }
  }
}
