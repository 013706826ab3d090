package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Keys;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The scope of a {@code @QueryTag} method, which may be called in a tight loop. Nodes are
 * immutable, so one that was made for a name inside an outer node serves every later call, on any
 * thread.
 */
public final class MethodScope implements Consumer<@Nullable Object> {
  /** Each entry has one place, and a newcomer takes it. */
  private static final @Nullable MethodScope[] RECENT = new MethodScope[1024];

  private final String name;
  private final @Nullable Object @Nullable [] outer;

  /** Null where the name is in force: methods that share it, or recurse, are one step. */
  private final @Nullable Object @Nullable [] node;

  private MethodScope(String name, @Nullable Object @Nullable [] outer) {
    this.name = name;
    this.outer = outer;
    node = name.equals(Scope.innermost(Keys.SCOPE)) ? null : Scope.node(outer, Keys.SCOPE, name);
  }

  /** Opens the scope, and returns what closes it. */
  public static MethodScope open(String name) {
    ThreadLocal<@Nullable Object[]> slot = AgentLink.scopes();
    @Nullable Object[] outer = slot.get();
    int place = (System.identityHashCode(outer) + name.hashCode()) & (RECENT.length - 1);
    MethodScope scope = RECENT[place];
    if (scope == null || scope.outer != outer || !scope.name.equals(name)) {
      scope = new MethodScope(name, outer);
      RECENT[place] = scope;
    }
    if (scope.node != null) {
      slot.set(scope.node);
    }
    return scope;
  }

  @Override
  public void accept(@Nullable Object outcome) {
    ThreadLocal<@Nullable Object[]> slot = AgentLink.scopes();
    if (node != null && Scope.isWithin(slot.get(), node)) {
      slot.set(outer);
    }
  }
}
