package dev.snowtag.tagging.hosts;

import org.jspecify.annotations.Nullable;

/** Reads one framework's work in hand, on the thread that does it. Each has a {@link HostRow}. */
interface Host {
  /** The name of the step; null where the framework has none yet. */
  @Nullable String step(HostCall call) throws ReflectiveOperationException;

  /**
   * What the calls of one execution have in common, where one execution takes several: an object
   * that lives as long, or a string that names no other in the run. Null where each call is one.
   */
  default @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    return null;
  }
}
