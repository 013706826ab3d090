package dev.snowtag.agent.jdk;

/** The agent's long-lived threads. */
public final class Daemons {
  private Daemons() {}

  /** Outside the job's thread group, whose threads some jobs count or wait for. Not started. */
  public static Thread create(String name, Runnable work) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    Thread thread = new Thread(group, work, name);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }
}
