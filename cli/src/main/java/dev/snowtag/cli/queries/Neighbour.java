package dev.snowtag.cli.queries;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query just before or after another. */
public record Neighbour(
    String id,
    Outcome outcome,
    long startMs,
    long elapsedMs,
    @Nullable String site,
    @Nullable String sql) {
  private static final int ON_EACH_SIDE = 3;

  /** In its trace, since a service's run mixes many requests; else in its run; else its session. */
  public static List<Neighbour> around(Query query, History history) {
    String trace = query.tag().get("trace_id");
    String run = query.tag().get("run");
    Selection company =
        trace != null
            ? Selection.EVERYTHING.withTrace(trace)
            : run != null
                ? Selection.EVERYTHING.withRun(run)
                : Selection.EVERYTHING.where(
                    "session_id IN (SELECT session_id FROM facts WHERE query_id = "
                        + literal(query.id())
                        + ")");
    return history.list(
        question(company, query.id()),
        row ->
            new Neighbour(
                row.text("query_id"),
                Outcome.of(row.text("status")),
                row.number("start_ms"),
                row.number("elapsed_ms"),
                row.optionalText("site"),
                row.optionalText("sql_start")));
  }

  private static Question question(Selection company, String id) {
    return Question.named("neighbours")
        .about(company)
        .with("wanted_id", id)
        .with("reach", ON_EACH_SIDE);
  }
}
