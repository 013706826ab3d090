package dev.snowtag.tagging.reflect;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The classes of log contexts that the job has loaded. One that it has not holds nothing, and to
 * ask it would start a logging library that the job may not have set up.
 */
public final class LoadedContexts {
  private static final Set<String> LOADED = ConcurrentHashMap.newKeySet();

  private static volatile boolean isWatched;

  private LoadedContexts() {}

  /** The agent calls this for each class, and first with no name. */
  public static void notice(String internalName) {
    if (internalName.isEmpty()) {
      isWatched = true;
    } else if (internalName.endsWith("/MDC") || internalName.endsWith("/ThreadContext")) {
      LOADED.add(internalName.replace('/', '.'));
    }
  }

  public static boolean mayBeInUse(String className) {
    return !isWatched || LOADED.contains(className);
  }
}
