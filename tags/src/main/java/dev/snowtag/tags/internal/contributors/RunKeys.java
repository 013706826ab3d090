package dev.snowtag.tags.internal.contributors;

import dev.snowtag.tags.internal.format.Keys;

/** The application and its run. */
public final class RunKeys implements Contributor {
  private final String app;
  private final String run;

  public RunKeys(String app, String run) {
    this.app = app;
    this.run = run;
  }

  @Override
  public void contribute(Draft draft) {
    draft.put(Keys.APP, app);
    draft.put(Keys.RUN, run);
  }

  @Override
  public String activity() {
    return "naming the run";
  }
}
