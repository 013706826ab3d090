package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.hosts.HandOver;
import dev.snowtag.tags.internal.format.Keys;

/** The code that sent the query. */
public final class CallerKeys implements Contributor {
  private final CallerFinder callers;

  public CallerKeys(CallerFinder callers) {
    this.callers = callers;
  }

  @Override
  public void contribute(Draft draft) {
    draft.ownCaller = callers.find();
    Caller caller = HandOver.wholeCaller(draft.ownCaller);
    draft.caller = caller;
    if (caller != null) {
      draft.put(Keys.CALLER, caller.name());
      draft.put(Keys.LINE, caller.line());
      draft.put(Keys.VIA, caller.via());
      draft.put(Keys.PATH, caller.path());
    }
    if (draft.ownCaller != null) {
      draft.put(Keys.JDBC, draft.ownCaller.jdbcMethod());
      draft.put(Keys.LIBRARY, draft.ownCaller.library());
    }
  }

  @Override
  public String activity() {
    return "finding the caller";
  }
}
