package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Ids;
import dev.snowtag.tags.internal.format.Keys;

/** A DataFrame action. All the statements sent while it is open share its name and one id. */
public final class Action implements AutoCloseable {
  private final Scope scope;

  private Action(Scope scope) {
    this.scope = scope;
  }

  /** Opens an action, unless one is open: {@code count} is not also a {@code collect}. */
  public static Action open(String name) {
    if (Scope.innermost(Keys.ACTION) != null) {
      return new Action(Scope.open());
    }
    return new Action(Scope.open(Keys.ACTION, name, Keys.ACTION_ID, Ids.random()));
  }

  @Override
  public void close() {
    scope.close();
  }
}
