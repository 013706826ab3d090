package dev.snowtag.cli.advise;

import dev.snowtag.cli.advise.rules.Kind;
import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.sqltext.Shape;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One waste at one site. The figures are totals over the judged runs that show it, and the words
 * and the example are from the latest of those. Only {@code exampleSql} can hold a literal.
 *
 * @param user set for untagged work, which has no app, site or run
 * @param step null unless all of its queries have the same
 * @param shape of its queries; null where they have several, and none stands out
 * @param sinceMs when it was first seen in the period
 * @param requests how many units of a step or a trace sent the queries of a loop
 * @param queryMs the elapsed time of its queries
 * @param elapsedMs that, with the logins and round trips that history leaves out
 * @param savingMs an estimate of wall time, or null where there is nothing to go by
 * @param savingEachMs what one of those requests would gain
 * @param savingCredits by how much the bill would have been lower
 * @param mending set where a later version no longer has it
 * @param sources exactly where its queries are from
 */
public record Waste(
    Kind kind,
    @Nullable String app,
    @Nullable String user,
    @Nullable String site,
    @Nullable String step,
    @Nullable Shape shape,
    Map<String, String> labels,
    @Nullable String run,
    @Nullable String commit,
    long runs,
    long sinceMs,
    long spanMs,
    long requests,
    long queries,
    long queryMs,
    long elapsedMs,
    @Nullable Double credits,
    @Nullable Long savingMs,
    long savingEachMs,
    @Nullable Double savingCredits,
    @Nullable Mending mending,
    String evidence,
    String advice,
    String exampleId,
    @Nullable String exampleSql,
    Set<Source> sources) {

  /**
   * The queries of one origin in one step of one run. Untagged ones have a user in place of a run.
   */
  public record Source(
      @Nullable String run, @Nullable String user, @Nullable String step, long originId) {}

  /** The place to open. A loop is mended where the call is, and a heavy query where its SQL is. */
  public Optional<Checkout.Location> placeIn(Checkout checkout) {
    Optional<Checkout.Location> call = Optional.ofNullable(site).flatMap(checkout::locate);
    return shape == null || (kind.isLoop() && call.isPresent())
        ? call
        : checkout.locate(site, shape, null);
  }
}
