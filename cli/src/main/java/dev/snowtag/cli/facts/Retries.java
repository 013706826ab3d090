package dev.snowtag.cli.facts;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The failures that a retry mended. A retry is the same text, sent later from the same unit and the
 * same site's method, with the same values where the source knows them.
 */
public final class Retries {
  public static final Needs NEEDS = Needs.of(Fact.ORIGIN_ID, Fact.UNIT_ID, Fact.EXACT_ID);

  /** A later COMMIT ends another transaction, so it mends nothing. */
  private static final String ATTEMPTS =
      """
      WITH failures AS (
        SELECT query_id, parent_id, origin_id, unit_id, exact_id, end_ms
        FROM all_facts WHERE status = 'failed' AND start_ms < %1$s AND end_ms >= %2$s),
      successes AS (
        SELECT origin_id, unit_id, exact_id, MAX(start_ms) AS last_ms
        FROM all_facts
        WHERE status = 'ok' AND start_ms < %1$s AND exact_id IN (SELECT exact_id FROM failures)
          AND sql_text IS NOT NULL AND query_type IS DISTINCT FROM 'COMMIT'
          AND (ours OR session_id IS NOT NULL)
        GROUP BY origin_id, unit_id, exact_id)
      SELECT f.query_id, f.parent_id, f.origin_id, s.origin_id AS later_origin_id
      FROM failures f LEFT JOIN successes s
        ON s.unit_id = f.unit_id AND s.exact_id = f.exact_id AND s.last_ms >= f.end_ms
      WHERE f.parent_id IS NOT NULL OR s.origin_id IS NOT NULL""";

  private record Attempt(
      String queryId, @Nullable String parentId, long origin, @Nullable Long laterOrigin) {}

  private final Set<String> mended = new HashSet<>();

  Retries(Facts facts) {
    if (!facts.hasFailures()) {
      return;
    }
    List<Attempt> attempts =
        facts.list(
            ATTEMPTS.formatted(
                facts.period().until().toEpochMilli(), facts.period().since().toEpochMilli()),
            row ->
                new Attempt(
                    row.text("query_id"),
                    row.optionalText("parent_id"),
                    row.number("origin_id"),
                    row.optionalNumber("later_origin_id")));
    for (Attempt attempt : attempts) {
      if (attempt.laterOrigin != null && isOneMethod(facts, attempt.origin, attempt.laterOrigin)) {
        mended.add(attempt.queryId);
      }
    }
    for (Attempt attempt : attempts) {
      if (mended(attempt.parentId)) {
        mended.add(attempt.queryId);
      }
    }
  }

  private static boolean isOneMethod(Facts facts, long origin, long other) {
    return origin == other
        || Objects.equals(
            facts.origins().of(origin).siteMethod(), facts.origins().of(other).siteMethod());
  }

  /** Whether this query failed, and it or the request that it ran inside was then retried well. */
  public boolean mended(@Nullable String queryId) {
    return mended.contains(queryId);
  }
}
