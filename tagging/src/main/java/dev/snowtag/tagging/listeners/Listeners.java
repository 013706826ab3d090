package dev.snowtag.tagging.listeners;

import dev.snowtag.tagging.config.Diagnostics;
import java.util.List;

/** Tells each listener in turn, whatever the others throw. */
public final class Listeners {
  private static final String CONSEQUENCE = "some queries are missing there";

  private final QueryListener[] all;
  private final Diagnostics diagnostics;

  public Listeners(List<QueryListener> all, Diagnostics diagnostics) {
    this.all = all.toArray(new QueryListener[0]);
    this.diagnostics = diagnostics;
  }

  public void started(QueryEvent query) {
    for (QueryListener listener : all) {
      try {
        listener.started(query);
      } catch (Throwable fault) {
        diagnostics.fault(listener.activity(), CONSEQUENCE, fault);
      }
    }
  }

  public void finished(QueryEvent query) {
    for (QueryListener listener : all) {
      try {
        listener.finished(query);
      } catch (Throwable fault) {
        diagnostics.fault(listener.activity(), CONSEQUENCE, fault);
      }
    }
  }
}
