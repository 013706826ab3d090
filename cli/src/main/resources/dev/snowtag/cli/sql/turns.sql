-- Each query of a run that may have a loop, with what came before it in its session and in its run.
WITH classed AS (
  SELECT id, run_id, site_id, text_id, text_bytes, unit_id, session_id, start_ms, end_ms, work_ms, counted,
    changed, spent_credits, succeeded, is_outermost, from_main, is_traced, on_warehouse, effect,
    COALESCE(effect = 'other' OR changed >= 10 OR counted >= 500
      OR (work_ms >= 5000 AND COALESCE(changed, 2) > 1), FALSE) AS is_bulk
  FROM sent
  WHERE run_id IN (
    SELECT run_id FROM site_runs GROUP BY run_id
    HAVING MAX(queries) >= 30 OR (SUM(queries) >= 20 AND MIN(first_session) <> MAX(last_session))))
SELECT *,
  start_ms - LAG(end_ms) OVER (PARTITION BY run_id, session_id ORDER BY start_ms) AS pause_ms,
  MAX(IFF(is_bulk, 1, 0)) OVER (PARTITION BY run_id, session_id ORDER BY start_ms
    ROWS BETWEEN 5 PRECEDING AND 1 PRECEDING) AS after_bulk,
  start_ms - LAG(end_ms) OVER (PARTITION BY run_id ORDER BY start_ms) AS run_pause_ms,
  LAG(id) OVER (PARTITION BY run_id ORDER BY start_ms) AS previous,
  SUM(IFF(effect IN ('change', 'other'), 1, 0)) OVER (PARTITION BY run_id ORDER BY start_ms
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)::NUMBER(18) AS writes_so_far,
  SUM(ZEROIFNULL(changed)) OVER (PARTITION BY run_id ORDER BY start_ms
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)::NUMBER(18) AS rows_so_far
FROM classed
