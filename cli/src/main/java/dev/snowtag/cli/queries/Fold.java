package dev.snowtag.cli.queries;

import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.facts.Query;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Like queries, as one line of a table. What varies among them is the first one's.
 *
 * @param keys those that they share of app, run, step, scope, span_id, commit and trace_id
 * @param isInside whether they ran inside a {@code CALL} or a multi-statement request
 * @param sql their text, or their shape where the texts differ
 */
public record Fold(
    Origin origin,
    Map<String, String> keys,
    Map<String, String> labels,
    Outcome outcome,
    boolean retried,
    @Nullable String errorCode,
    @Nullable String errorMessage,
    boolean isInside,
    boolean ambiguous,
    @Nullable String sql,
    String firstId,
    long queries,
    long startMs,
    long endMs,
    long elapsedMs,
    @Nullable Long rows,
    boolean spansTraces) {

  public static Fold of(Query query) {
    return new Fold(
        query.origin(),
        query.tag(),
        query.labels(),
        query.outcome(),
        query.retried(),
        query.errorCode(),
        query.errorMessage(),
        query.parentId() != null,
        query.ambiguous(),
        query.sql(),
        query.id(),
        1,
        query.startMs(),
        query.endMs(),
        query.elapsedMs(),
        query.rows(),
        false);
  }

  public Place place() {
    return origin.place(keys.get("scope"));
  }
}
