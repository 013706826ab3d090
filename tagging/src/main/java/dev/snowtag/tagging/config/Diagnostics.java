package dev.snowtag.tagging.config;

import dev.snowtag.tagging.stack.StackRoom;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Where Snowtag's few lines go. None holds SQL, a URL or an exception's message. */
public abstract class Diagnostics {
  private static final int MAX_WARNINGS = 200;

  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  /** How much a line matters. */
  public enum Level {
    WARN,
    QUERIES,
    DEBUG
  }

  /** Writes one line, whatever the option {@code log} says. */
  protected abstract void write(Level level, String line);

  /** Logs one line. Control characters are blanked, so that no name can forge a second one. */
  public final void log(Level level, String message) {
    try {
      if (StackRoom.isAmple()) {
        write(level, message.replaceAll("[\\p{Cc}\\u2028\\u2029]", " "));
      }
    } catch (RuntimeException | LinkageError | VirtualMachineError nowhereToReport) {
      // The job must not fail because its standard error does.
    }
  }

  /** Warns once per JVM and message. */
  public final void warn(String message) {
    if (warned.size() < MAX_WARNINGS && isNew(message)) {
      log(Level.WARN, message);
    }
  }

  /** Reports a fault of Snowtag's own, by type and place: its message could quote a secret. */
  public final void fault(String doing, String consequence, Throwable fault) {
    if (!isNew(doing)) {
      return;
    }
    StackTraceElement[] stack = fault.getStackTrace();
    String place = fault.getClass().getName() + (stack.length == 0 ? "" : " at " + stack[0]);
    // One fault may show at several stages.
    if (warned.add(place)) {
      log(
          Level.WARN,
          "Failed while "
              + doing
              + " ("
              + place
              + "), so "
              + consequence
              + ". Please report this line; enabled=false switches Snowtag off.");
    }
  }

  /** Near the end of the stack nothing is, so that the line is written at the next chance. */
  private boolean isNew(String key) {
    return !warned.contains(key) && StackRoom.isAmple() && warned.add(key);
  }
}
