-- A fifth of a site's time, lost in the queue of a busy warehouse. Resuming one is no such loss.
WITH waits AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY site_id ORDER BY first_ms DESC) AS age
  FROM site_runs WHERE all_crowded_ms >= GREATEST(10000, 0.2 * whole_ms)),
-- Who ran there during the latest run's longest wait.
rivals AS (
  SELECT w.id, COALESCE(o.site, 'untagged queries' || COALESCE(' of ' || o.user_name, '')) AS rival,
    SUM(GREATEST(0, LEAST(o.end_ms, w.start_ms + w.compiling_ms + w.crowded_ms)
      - GREATEST(o.end_ms - COALESCE(o.execution_ms, o.elapsed_ms), w.start_ms))) AS overlap_ms
  FROM sent w JOIN all_facts o ON o.warehouse_name = w.warehouse_name
  WHERE w.id IN (SELECT most_crowded FROM waits WHERE age = 1 OR :one_run)
    AND o.start_ms < w.end_ms AND o.end_ms > w.start_ms AND o.query_id <> w.query_id
  GROUP BY 1, 2 HAVING overlap_ms > 0
  QUALIFY ROW_NUMBER() OVER (PARTITION BY w.id ORDER BY overlap_ms DESC, rival) <= 3),
named AS (
  SELECT id, LISTAGG(rival, ', ') WITHIN GROUP (ORDER BY overlap_ms DESC, rival) AS names
  FROM rivals GROUP BY id)
SELECT most_crowded AS example, NULL::VARCHAR AS sql_shape, queries, whole_ms AS spent_ms,
  spent_credits, LEAST(all_crowded_ms, whole_ms - own_ms) AS saving_ms, 0 AS saving_credits,
  OBJECT_CONSTRUCT('lost_ms', all_crowded_ms, 'whole_ms', whole_ms, 'rivals', names) AS figures,
  'Queues for {lost_ms} of its {whole_ms} in a run' || IFF(names IS NULL, '.', ', behind {rivals}.')
    AS evidence,
  'Run it at another time, send fewer statements at once (a smaller pool), or name another warehouse'
    || ' in the connection''s warehouse property. Else give this one more clusters.' AS advice
FROM waits LEFT JOIN named ON id = most_crowded
