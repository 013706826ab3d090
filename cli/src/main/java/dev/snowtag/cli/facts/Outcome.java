package dev.snowtag.cli.facts;

import dev.snowtag.cli.source.Jvm;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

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
  /** Of a run: its JVM was killed. */
  UNFINISHED,
  FAILED;

  /** A value of the fact {@code status}. */
  public static Outcome of(String status) {
    return valueOf(status.toUpperCase(Locale.ROOT));
  }

  public static Outcome of(Jvm jvm) {
    return valueOf(jvm.state().name());
  }

  /** A run's outcome, from those of two of its parts. */
  public Outcome and(Outcome other) {
    return Stream.of(FAILED, UNFINISHED, RUNNING, UNKNOWN, RECOVERED)
        .filter(outcome -> outcome == this || outcome == other)
        .findFirst()
        .orElse(OK);
  }

  /** What a query with this outcome makes of its run. */
  public Outcome forRun(boolean retried) {
    return ofRun(this == FAILED && !retried, isInProgress(), this == UNKNOWN, this == FAILED);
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
    return queries.stream()
        .map(query -> query.outcome().forRun(query.retried()))
        .reduce(OK, Outcome::and);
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
