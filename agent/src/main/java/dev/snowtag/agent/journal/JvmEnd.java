package dev.snowtag.agent.journal;

import dev.snowtag.tagging.caller.CallerFinder;
import org.jspecify.annotations.Nullable;

/** What is known so far of how the JVM ends. Any thread may add to it. */
public final class JvmEnd {
  /** Causes may form a circle. */
  private static final int MAX_CAUSES = 32;

  private @Nullable String how;
  private @Nullable Integer exitCode;
  private @Nullable String exception;
  private @Nullable String thrownAt;

  /**
   * Keeps the type, and the job's own frame nearest to the root cause. The message could quote a
   * secret.
   */
  public synchronized void mainThrew(Throwable thrown, CallerFinder callers) {
    exception = thrown.getClass().getName();
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      for (StackTraceElement element : cause.getStackTrace()) {
        String frame = callers.frameOf(element);
        if (frame != null) {
          thrownAt = frame;
          break;
        }
      }
    }
  }

  /** The first call decides the exit code, here as in the JVM. */
  public synchronized void exits(int code, boolean onSignal) {
    if (how == null) {
      how = onSignal ? "signal" : "exit";
      exitCode = code;
    }
  }

  /** The JVM stops at once, with no shutdown hooks or in the middle of them. */
  public synchronized void halts(int code) {
    how = "halt";
    exitCode = code;
  }

  synchronized Line line() {
    return new Line("end")
        .put("how", how != null ? how : "return")
        .put("exit_code", exitCode)
        .put("exception", exception)
        .put("thrown_at", thrownAt);
  }
}
