package dev.snowtag.cli.advise.activity;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of Snowflake's {@code QUERY_INSIGHTS} that have one type and are about a cell's queries.
 *
 * @param suggestions Snowflake's own, as a JSON array
 */
public record Insight(Cell cell, String type, long queries, @Nullable String suggestions) {
  /** The other rows are praise, such as for a filter on the clustering key. */
  private static final String SQL =
      """
      SELECT cell_id, insight_type_id, COUNT(DISTINCT s.query_id) AS queries, MAX(suggestions) AS advice
      FROM sent s JOIN %s i ON i.query_id = s.query_id
      WHERE is_opportunity AND insight_type_id IS NOT NULL GROUP BY cell_id, insight_type_id\
      """;

  static List<Insight> read(Sent sent, Map<Long, Cell> cells, String insights) {
    return sent.list(
        SQL.formatted(insights),
        row -> {
          Cell cell = cells.get(row.number("cell_id"));
          return cell == null
              ? null
              : new Insight(
                  cell,
                  row.text("insight_type_id"),
                  row.number("queries"),
                  row.optionalText("advice"));
        });
  }
}
