package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Keys;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tag values that hold on one thread until this is closed.
 *
 * <p>Version 1 of the bridge is the shape of a node: an immutable {@code Object[]} of the outer
 * node, or null, and a {@code String[]} of keys and values. A step's node has the step as a third
 * element. Release 0.2.0 does not read that one, and so carries it along with the rest.
 */
public final class Scope implements AutoCloseable {
  /** Not empty, since an empty node is skipped. */
  private static final String[] STEP_PAIRS = {Keys.STEP, ""};

  private final ThreadLocal<@Nullable Object[]> slot = AgentLink.scopes();
  private final @Nullable Object @Nullable [] previous = slot.get();
  private final @Nullable Object[] node;

  private Scope(@Nullable Object[] node) {
    this.node = node;
    slot.set(node);
  }

  /** Opens a scope inside the innermost one. */
  public static Scope open(String... keysAndValues) {
    @Nullable Object[] outer = AgentLink.innermost();
    return keysAndValues.length == 0 ? mark(outer) : new Scope(node(outer, keysAndValues));
  }

  /**
   * Makes this the thread's {@link #step}. If it is a {@code Runnable}, it is run whenever the
   * scopes are about to be handed to another thread.
   */
  public static Scope openStep(Object step) {
    return new Scope(stepNode(AgentLink.innermost(), step));
  }

  /** Leaves this thread with no scopes until the result is closed. */
  public static Scope hideAll() {
    return mark(null);
  }

  /** Empty nodes only mark a place, and would pile up as tasks hand their scopes on. */
  private static Scope mark(@Nullable Object @Nullable [] outer) {
    return new Scope(node(skipEmpty(outer)));
  }

  public static boolean isAnyOpen() {
    return skipEmpty(AgentLink.innermost()) != null;
  }

  /** The scopes that are open on this thread now. */
  public static Snapshot snapshot() {
    @Nullable Object[] node = leaving();
    if (!wasResumedAndExtended(node)) {
      return new Snapshot(node);
    }
    // Else a task that hands itself on would make the chain longer in each round.
    @Nullable Object[] merged = node(null, new MergedScopes(node).pairs());
    Object step = step();
    return new Snapshot(step == null ? merged : stepNode(merged, step));
  }

  /** The value that the innermost scope with this key gives it. */
  public static @Nullable String innermost(String key) {
    for (@Nullable Object[] node = AgentLink.innermost(); node != null; node = outer(node)) {
      String[] pairs = pairs(node);
      for (int i = pairs.length - 2; i >= 0; i -= 2) {
        if (pairs[i].equals(key)) {
          return pairs[i + 1];
        }
      }
    }
    return null;
  }

  /** What the innermost {@link #openStep} was given. */
  public static @Nullable Object step() {
    @Nullable Object[] node = AgentLink.innermost();
    while (node != null && !isStep(node)) {
      node = outer(node);
    }
    return node == null ? null : node[2];
  }

  /** The values in force: names joined outermost first, and for other keys the innermost value. */
  public static Map<String, String> values() {
    @Nullable Object[] node = AgentLink.innermost();
    while (node != null && (isStep(node) || pairs(node).length == 0)) {
      node = outer(node);
    }
    return node == null ? Collections.emptyMap() : new MergedScopes(node).values();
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

  /** The innermost node, made ready for another thread. */
  static @Nullable Object @Nullable [] leaving() {
    Object step = step();
    if (step instanceof Runnable) {
      ((Runnable) step).run();
    }
    return AgentLink.innermost();
  }

  static boolean isStep(@Nullable Object[] node) {
    return node.length > 2;
  }

  private static @Nullable Object[] stepNode(@Nullable Object @Nullable [] outer, Object step) {
    return new Object[] {outer, STEP_PAIRS, step};
  }

  private static boolean wasResumedAndExtended(@Nullable Object @Nullable [] innermost) {
    for (@Nullable Object[] node = skipEmpty(innermost); node != null; node = outer(node)) {
      if (pairs(node).length == 0) {
        return outer(node) != null;
      }
    }
    return false;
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

  static @Nullable Object @Nullable [] outer(@Nullable Object[] node) {
    return (Object[]) node[0];
  }

  static String[] pairs(@Nullable Object[] node) {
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
      return mark(node);
    }
  }
}
