package dev.snowtag.cli.source.files;

import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Scan;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds out whether times have lost their milliseconds, and whether that matters. Queries that
 * followed each other within a second then seem to have shared it, or to have taken no time.
 */
final class WholeSeconds {
  private static final double TOLERANCE = 0.02;

  private static final String ANY_MILLISECONDS =
      "SELECT 1 FROM history WHERE start_ms % 1000 <> 0 AND end_ms % 1000 <> 0 LIMIT 1";

  /** The running time that may be misplaced, as a part of all that has to be estimated. */
  private static final String DOUBT =
      """
      SELECT (SUM(doubtful_ms) / NULLIF(SUM(GREATEST(ran_ms, ZEROIFNULL(doubtful_ms))), 0))::NUMBER(38,12) AS doubt
      FROM (
        SELECT COALESCE(execution_time, end_ms - start_ms)::FLOAT AS ran_ms,
          CASE WHEN execution_time IS NULL AND NOT %s THEN IFF(ran_ms = 0, 500, 0)
            WHEN ran_ms %% 1000 <> 0
              AND (COUNT(*) OVER (PARTITION BY warehouse_name, FLOOR(start_ms::FLOAT / 1000)) > 1
                OR COUNT(*) OVER (PARTITION BY warehouse_name, FLOOR(end_ms::FLOAT / 1000)) > 1)
              THEN LEAST(ran_ms, 1000) END AS doubtful_ms
        FROM history WHERE warehouse_size IS NOT NULL) timed
      """;

  private static final Scan SCAN =
      new Scan(
          Set.of(
              HistoryColumn.EXECUTION_TIME,
              HistoryColumn.WAREHOUSE_NAME,
              HistoryColumn.WAREHOUSE_SIZE),
          new TreeSet<>(),
          List.of(),
          true);

  private WholeSeconds() {}

  static boolean spoilTheEstimate(HistorySource source) {
    String with = "WITH history AS (" + source.history(SCAN) + ")\n";
    Database database = source.database();
    return database.list(with + ANY_MILLISECONDS, row -> true).isEmpty()
        && database.one(
                with + DOUBT.formatted(source.has(HistoryColumn.TOTAL_ELAPSED_TIME)),
                row -> row.decimal("doubt"))
            > TOLERANCE;
  }
}
