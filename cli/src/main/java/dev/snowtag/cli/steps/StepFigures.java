package dev.snowtag.cli.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one step behaved.
 *
 * @param version set only where versions are told apart
 * @param executions null where the tags do not tell one from another
 * @param site its dearest
 */
record StepFigures(
    Name name,
    @Nullable String version,
    long firstMs,
    long queries,
    long elapsedMs,
    @Nullable Executions executions,
    @Nullable Double credits,
    @Nullable String site) {

  /**
   * What a row is about.
   *
   * @param values of the keys of {@code --by}
   */
  record Name(@Nullable String app, String step, List<@Nullable String> values) {}

  /**
   * The percentiles are values that one execution really had.
   *
   * @param failed those with a failed query that no retry mended
   */
  record Executions(
      long count, long failed, long queriesP50, long queriesP95, long p50Ms, long p95Ms) {}
}
