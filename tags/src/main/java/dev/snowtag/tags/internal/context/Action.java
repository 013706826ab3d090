package dev.snowtag.tags.internal.context;

import dev.snowtag.tags.internal.format.Keys;
import java.util.concurrent.ThreadLocalRandom;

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
    // The top bit keeps every id at sixteen digits.
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    return new Action(Scope.open(Keys.ACTION, name, Keys.ACTION_ID, id));
  }

  @Override
  public void close() {
    scope.close();
  }
}
