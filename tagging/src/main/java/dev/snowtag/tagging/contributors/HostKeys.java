package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.app.Application;
import dev.snowtag.tagging.app.Applications;
import dev.snowtag.tagging.hosts.Step;
import dev.snowtag.tagging.hosts.Steps;
import dev.snowtag.tags.internal.format.Keys;

/** The step, and in a server of several applications the one that this query is for. */
public final class HostKeys implements Contributor {
  private final Steps steps;
  private final Applications applications;

  public HostKeys(Steps steps, Applications applications) {
    this.steps = steps;
    this.applications = applications;
  }

  @Override
  public void contribute(Draft draft) {
    Step step = steps.of(draft.ownCaller);
    draft.step = step;
    if (step != null) {
      draft.put(Keys.STEP, step.name);
      draft.put(Keys.STEP_ID, step.unit.id);
    }
    Application web = applications.ofWebApplication(draft.callerType());
    if (web != null) {
      draft.put(Keys.APP, web.name);
      draft.put(Keys.APP_VERSION, web.version);
      draft.put(Keys.COMMIT, web.commit);
    }
  }

  @Override
  public String activity() {
    return "asking the job's host";
  }
}
