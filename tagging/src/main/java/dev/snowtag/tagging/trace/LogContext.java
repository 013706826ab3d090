package dev.snowtag.tagging.trace;

import dev.snowtag.tagging.reflect.Foreign;
import dev.snowtag.tagging.reflect.LoadedContexts;
import org.jspecify.annotations.Nullable;

/** The job's mapped diagnostic context: slf4j's, Log4j's or that of Log4j 1. */
public final class LogContext {
  private static final String[] CLASSES = {
    // In parts, as the agent's build would turn the whole name into that of its own copy.
    String.join(".", "org", "slf4j", "MDC"),
    "org.apache.logging.log4j.ThreadContext",
    "org.apache.log4j.MDC",
  };

  private LogContext() {}

  /** The value on this thread, in the logging libraries that the witness sees; or null. */
  public static @Nullable String get(String key, @Nullable Class<?> witness)
      throws ReflectiveOperationException {
    String value = null;
    for (int i = 0; value == null && i < CLASSES.length; i++) {
      if (LoadedContexts.mayBeInUse(CLASSES[i])) {
        value = Foreign.classNamed(CLASSES[i], witness).call("get", key).text();
      }
    }
    return value;
  }
}
