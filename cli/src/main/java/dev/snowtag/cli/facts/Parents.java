package dev.snowtag.cli.facts;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Scan;

/** Finds the outermost CALL or multi-statement request that each statement ran inside. */
final class Parents {
  /** A request that failed may be typed UNKNOWN, but so may any statement that still runs. */
  private static final String IS_REQUEST =
      "(h.query_type IN ('CALL', 'MULTI_STATEMENT', 'EXECUTE_IMMEDIATE') OR (h.query_type = 'UNKNOWN' AND %s = 'failed'))"
          .formatted(FactSql.status());

  /** Whether the row {@code h} shows that its session may have a statement inside another. */
  static final String NESTS = "(" + IS_REQUEST + " OR h.root_query_id IS NOT NULL)";

  private static final String EARLIER =
      "OVER (PARTITION BY session_id ORDER BY start_ms, end_ms DESC, standing DESC, query_id"
          + " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)";

  /**
   * Without a root ID, a statement belongs to the request of its session that encloses it in time.
   * Running maximums find that request in one sort, where a range join would be quadratic. A
   * request's standing is 2 if Snowtag tagged it, and else 1.
   */
  private static final String SQL =
      """
      WITH in_session AS (
        SELECT query_id, root_query_id, session_id, start_ms, end_ms,
          IFF(%2$s OR query_id IN (SELECT root_query_id FROM %1$s r WHERE root_query_id IS NOT NULL),
            IFF("tag:snowtag" IS NULL, 1, 2), 0) AS standing
        FROM %1$s h WHERE %3$s),
      enclosed AS (
        SELECT *, MAX(IFF(standing > 0 AND session_id IS NOT NULL, end_ms, NULL))
          %4$s AS open_until
        FROM in_session),
      linked AS (
        SELECT query_id, root_query_id, end_ms, open_until,
          LAST_VALUE(IFF(standing > 0 AND end_ms > COALESCE(open_until, -1), query_id, NULL)) IGNORE NULLS
            %4$s AS enclosing_id,
          MAX(IFF(standing = 2 AND start_ms < open_until, LEAST(end_ms, open_until), NULL))
            %4$s AS two_open_until
        FROM enclosed)
      SELECT l.query_id, COALESCE(l.root_query_id, enclosing_id) AS parent_id,
        COALESCE(l.root_query_id IS NULL AND l.end_ms <= two_open_until, FALSE) AS contested%5$s
      FROM linked l LEFT JOIN %1$s t
        ON t.query_id = COALESCE(l.root_query_id, enclosing_id) AND t."tag:snowtag" IS NOT NULL
      WHERE l.root_query_id <> l.query_id OR (l.root_query_id IS NULL AND l.end_ms <= open_until)\
      """;

  private Parents() {}

  /**
   * A query for {@code query_id}, {@code parent_id}, {@code contested} (a second request of
   * Snowtag's was open too), and the scan's columns of the parent's tag if Snowtag wrote it.
   *
   * @param isKept whether reading history once more is cheaper than sorting all its sessions
   */
  static String sql(String history, Scan scan, boolean isKept) {
    StringBuilder tag = new StringBuilder();
    scan.tagKeys().forEach(key -> tag.append(", t.").append(Scan.tagColumn(key)));
    if (scan.columns().contains(HistoryColumn.QUERY_TAG)) {
      tag.append(", t.query_tag");
    }
    String wanted =
        isKept
            ? "root_query_id IS NOT NULL OR session_id IN (SELECT session_id FROM %s h WHERE %s)"
                .formatted(history, NESTS)
            : "TRUE";
    return SQL.formatted(history, IS_REQUEST, wanted, EARLIER, tag);
  }
}
