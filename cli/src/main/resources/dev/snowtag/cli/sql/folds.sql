-- The selected queries for a table: those of one step, scope, site, shape and outcome are one row.
-- :span is span_id to keep a trace's spans apart, or else NULL.
WITH texts AS (
  -- Shapes are dear, so equal texts are put together first.
  SELECT app, run, step, scope, :span AS span, site, status, retried, error_code,
    parent_id IS NOT NULL AS is_inside, ambiguous, sql_text,
    COUNT(*) AS times, MIN(start_ms) AS first_ms, MAX(end_ms) AS last_ms, MIN(end_ms) AS first_end_ms,
    SUM(elapsed_ms) AS took_ms, SUM(row_count) AS row_total, MIN_BY(query_id, start_ms) AS first_id,
    MIN_BY(error_message, start_ms) AS message, MIN(trace_id) AS low_trace, MAX(trace_id) AS high_trace,
    MIN_BY(IFF(ours, tag_in_force, NULL), start_ms) AS first_tag,
    MAX_BY(IFF(ours, tag_in_force, NULL), start_ms) AS last_tag,
    MIN_BY(path, start_ms) AS first_path, MIN_BY(caller, start_ms) AS first_caller,
    MIN_BY(line, start_ms) AS first_line, MIN_BY(via, start_ms) AS first_via,
    MAX(commit_id) AS built_from, MAX(tag_format) AS newest_format
  FROM selected
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
shaped AS (SELECT *, SHAPE_OF(sql_text) AS sql_shape FROM texts)
SELECT app, run, step, scope, span, site, status, retried, error_code, is_inside, ambiguous,
  LEFT(IFF(COUNT(*) = 1, MIN(sql_text), sql_shape), 2000) AS sql_start, SUM(times) AS times,
  MIN(first_ms) AS from_ms, MAX(last_ms) AS to_ms, SUM(took_ms) AS took_ms, SUM(row_total) AS row_total,
  MIN_BY(first_id, first_ms) AS example_id, MIN_BY(message, first_ms) AS message,
  MIN(low_trace) AS low_trace, MAX(high_trace) AS high_trace,
  MIN_BY(first_tag, first_ms) AS first_tag, MAX_BY(last_tag, last_ms) AS last_tag,
  MIN_BY(first_path, first_ms) AS path, MIN_BY(first_caller, first_ms) AS caller,
  MIN_BY(first_line, first_ms) AS line, MIN_BY(first_via, first_ms) AS via,
  MAX(built_from) AS built_from, MAX(newest_format) AS tag_format, MIN(first_end_ms) AS first_end_ms
FROM shaped
GROUP BY app, run, step, scope, span, site, status, retried, error_code, is_inside, ambiguous, sql_shape
ORDER BY from_ms, is_inside, first_end_ms, example_id
