package dev.snowtag.tags.internal.context;

import org.jspecify.annotations.Nullable;

/** This thread's scopes as one opaque value, for libraries that carry thread-locals. */
public final class ScopesView extends ThreadLocal<Object> {
  public static final ScopesView INSTANCE = new ScopesView();

  /** Such libraries take null for "leave the thread's own", which is not "no scopes". */
  private static final @Nullable Object[] NO_SCOPES = Scope.node(null);

  private ScopesView() {}

  @Override
  public Object get() {
    @Nullable Object[] node = Scope.leaving();
    return node == null ? NO_SCOPES : node;
  }

  @Override
  public void set(@Nullable Object scopes) {
    if (scopes == null || scopes == NO_SCOPES) {
      remove();
    } else {
      AgentLink.scopes().set((Object[]) scopes);
    }
  }

  @Override
  public void remove() {
    AgentLink.clear(AgentLink.scopes());
  }
}
