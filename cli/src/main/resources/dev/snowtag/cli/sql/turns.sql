-- Each query with what came before it, in its session and in its run.
WITH classed AS (
  SELECT id, run_id, site_id, text_id, unit_id, session_id, start_ms, end_ms, work_ms, row_count,
    rows_changed, spent_credits, succeeded, is_outermost, from_main, is_traced, on_warehouse,
    CASE WHEN verb = 'SELECT' THEN 'read'
      WHEN verb IN ('INSERT', 'UPDATE', 'DELETE', 'MERGE') THEN 'change'
      WHEN verb = 'COMMIT' THEN 'commit'
      WHEN verb IN ('BEGIN', 'BEGIN_TRANSACTION', 'ROLLBACK', 'USE', 'SET', 'SHOW', 'DESCRIBE',
        'ALTER_SESSION') THEN 'set-up'
      ELSE 'other' END AS effect,
    COALESCE(effect = 'other' OR rows_changed >= 50 OR row_count >= 500
      OR (work_ms >= 5000 AND COALESCE(rows_changed, 2) > 1), FALSE) AS is_bulk
  FROM sent)
SELECT *,
  start_ms - LAG(end_ms) OVER (PARTITION BY run_id, session_id ORDER BY start_ms) AS pause_ms,
  MAX(IFF(is_bulk, 1, 0)) OVER (PARTITION BY run_id, session_id ORDER BY start_ms
    ROWS BETWEEN 5 PRECEDING AND 1 PRECEDING) AS after_bulk,
  start_ms - LAG(end_ms) OVER (PARTITION BY run_id ORDER BY start_ms) AS run_pause_ms,
  LAG(id) OVER (PARTITION BY run_id ORDER BY start_ms) AS previous,
  SUM(IFF(effect IN ('change', 'other'), 1, 0)) OVER (PARTITION BY run_id ORDER BY start_ms
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS writes_so_far,
  SUM(ZEROIFNULL(rows_changed)) OVER (PARTITION BY run_id ORDER BY start_ms
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS rows_so_far
FROM classed
