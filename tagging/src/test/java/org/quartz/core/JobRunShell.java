package org.quartz.core;

import dev.snowtag.tagging.hosts.HostCall;

/** A Quartz of the future, which keeps its context somewhere else. */
public final class JobRunShell {
  public void run(Runnable job) {
    try (HostCall woven = HostCall.open(this, null)) {
      job.run();
    }
  }
}
