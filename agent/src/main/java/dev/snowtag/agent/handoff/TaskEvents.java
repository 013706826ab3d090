package dev.snowtag.agent.handoff;

import org.jspecify.annotations.Nullable;

/**
 * What the JDK's woven executors call. It is defined in the boot loader, so it uses the JDK alone.
 * Nothing is thrown from here into an executor.
 */
public abstract class TaskEvents {
  /** A task that runs itself has been made or handed over. The second object is its code. */
  public static final int OFFERED = 0;

  public static final int STARTED = 1;
  public static final int ENDED = 2;

  // For these, the second object is the thread pool.
  public static final int QUEUED = 3;
  public static final int WITHDRAWN = 4;
  public static final int TAKEN = 5;

  /** The call that {@link #QUEUED} the task returns. */
  public static final int ACCEPTED = 6;

  protected static volatile @Nullable TaskEvents listener;

  protected TaskEvents() {}

  public static void report(@Nullable Object task, @Nullable Object other, int event) {
    TaskEvents events = listener;
    try {
      if (events != null && task != null && other != null) {
        events.on(event, task, other);
      }
    } catch (Throwable noRoomToReport) {
      // The task runs all the same.
    }
  }

  protected abstract void on(int event, Object task, Object other);
}
