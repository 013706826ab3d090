package dev.snowtag.cli.source;

import org.jspecify.annotations.Nullable;

/**
 * A JVM of a run that did not end well, or has not ended. Only a journal knows of one.
 *
 * @param why the end of a sentence, such as {@code main threw java.io.IOException}
 * @param site where {@code main}'s exception came from
 * @param sentQueries false for a run that is in no history
 */
public record Jvm(
    String run,
    @Nullable String app,
    State state,
    String why,
    @Nullable String site,
    long startMs,
    long endMs,
    boolean sentQueries) {
  /** The gravest first. */
  public enum State {
    FAILED,
    UNFINISHED,
    RUNNING,
    UNKNOWN
  }
}
