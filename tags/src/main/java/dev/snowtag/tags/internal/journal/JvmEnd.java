package dev.snowtag.tags.internal.journal;

import org.jspecify.annotations.Nullable;

/** What is known so far of how the JVM ends. Any thread may add to it. */
public final class JvmEnd {
  private static final String[] NOT_THE_JOBS = {
    "java.", "javax.", "jdk.", "sun.", "net.snowflake."
  };

  private @Nullable String how;
  private @Nullable Integer exitCode;
  private @Nullable String exception;
  private @Nullable String thrownAt;

  /** Keeps the type and the place. The message could quote a secret. */
  public synchronized void mainThrew(Throwable thrown) {
    exception = thrown.getClass().getName();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (thrownAt == null && isTheJobs(frame.getClassName())) {
        int line = frame.getLineNumber();
        thrownAt =
            frame.getClassName() + "." + frame.getMethodName() + (line > 0 ? ":" + line : "");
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

  private static boolean isTheJobs(String className) {
    for (String prefix : NOT_THE_JOBS) {
      if (className.startsWith(prefix)) {
        return false;
      }
    }
    return true;
  }
}
