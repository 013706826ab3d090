package dev.snowtag.tagging.contributors;

import dev.snowtag.tags.internal.context.Scope;
import dev.snowtag.tags.internal.format.Keys;
import java.util.Map;

/** The scopes and the action that are open on this thread. */
public final class ScopeKeys implements Contributor {
  @Override
  public void contribute(Draft draft) {
    Map<String, String> scoped = Scope.values();
    draft.scoped = scoped;
    if (scoped.isEmpty()) {
      return;
    }
    draft.put(Keys.SCOPE, scoped.get(Keys.SCOPE));
    draft.put(Keys.ACTION, scoped.get(Keys.ACTION));
    draft.put(Keys.ACTION_ID, scoped.get(Keys.ACTION_ID));
  }

  @Override
  public String activity() {
    return "reading the open scopes";
  }
}
