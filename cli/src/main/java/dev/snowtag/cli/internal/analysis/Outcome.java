package dev.snowtag.cli.internal.analysis;

import java.util.List;
import java.util.Locale;

/** How a query, or a run, stands. */
public enum Outcome {
  OK,
  /** Of a run: each statement that failed was sent again with success. */
  RECOVERED,
  RUNNING,
  QUEUED,
  BLOCKED,
  /** The source does not say. */
  UNKNOWN,
  FAILED;

  /** A value of the fact {@code status}. */
  public static Outcome of(String status) {
    return valueOf(status.toUpperCase(Locale.ROOT));
  }

  /** A run's outcome, from whether any of its queries is of each kind. */
  public static Outcome ofRun(
      boolean unmended, boolean unfinished, boolean unknown, boolean failed) {
    if (unmended) {
      return FAILED;
    }
    if (unfinished || unknown) {
      return unfinished ? RUNNING : UNKNOWN;
    }
    return failed ? RECOVERED : OK;
  }

  public static Outcome ofRun(List<Query> queries) {
    return ofRun(
        queries.stream().anyMatch(query -> query.outcome() == FAILED && !query.retried()),
        queries.stream().anyMatch(query -> query.outcome().isInProgress()),
        queries.stream().anyMatch(query -> query.outcome() == UNKNOWN),
        queries.stream().anyMatch(query -> query.outcome() == FAILED));
  }

  public boolean isInProgress() {
    return this == RUNNING || this == QUEUED || this == BLOCKED;
  }

  public boolean passesCheck() {
    return this == OK || this == RECOVERED;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
