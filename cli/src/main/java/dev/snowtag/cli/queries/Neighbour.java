package dev.snowtag.cli.queries;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Query;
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
  /** The query, and three on each side of it. */
  private static final String AROUND =
      """
      WITH numbered AS (
        SELECT query_id, origin_id, status, start_ms, elapsed_ms, LEFT(sql_text, 500) AS sql_start,
          ROW_NUMBER() OVER (ORDER BY start_ms, IFF(parent_id IS NULL, 0, 1), end_ms, query_id) AS place
        FROM facts)
      SELECT n.*
      FROM numbered n CROSS JOIN (SELECT place AS middle FROM numbered WHERE query_id = %s) wanted
      WHERE ABS(place - middle) <= 3
      ORDER BY place""";

  /** In its unit, since a service's run mixes many requests. */
  public static List<Neighbour> around(Query query, Facts facts) {
    Origins origins = facts.origins();
    return facts
        .about(Selection.EVERYTHING.where("unit_id = " + query.unitId()))
        .list(
            AROUND.formatted(literal(query.id())),
            row ->
                new Neighbour(
                    row.text("query_id"),
                    Outcome.of(row.text("status")),
                    row.number("start_ms"),
                    row.number("elapsed_ms"),
                    origins.of(row).site(),
                    row.optionalText("sql_start")));
  }
}
