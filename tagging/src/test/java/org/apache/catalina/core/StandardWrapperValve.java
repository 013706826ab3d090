package org.apache.catalina.core;

import dev.snowtag.tagging.hosts.HostCall;

/** Stands for Tomcat, and for its request. */
public final class StandardWrapperValve {
  public void invoke(Runnable servlet) {
    try (HostCall woven = HostCall.open(this, this)) {
      servlet.run();
    }
  }

  public StandardWrapperValve getHttpServletMapping() {
    return this;
  }

  public String getPattern() {
    return "/jobs/*";
  }
}
