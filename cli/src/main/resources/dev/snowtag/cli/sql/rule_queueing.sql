-- A fifth of a site's time, lost in the queue of a busy warehouse. Resuming one is no such loss.
WITH waits AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY site_id ORDER BY first_ms DESC) AS age
  FROM site_runs WHERE all_crowded_ms >= GREATEST(10000, 0.2 * whole_ms)),
-- Who ran there during the latest run's longest wait.
longest AS (
  SELECT HASH(query_id) AS id, query_id AS waiter, warehouse_name AS crowded, start_ms AS from_ms,
    start_ms + ZEROIFNULL(compilation_time) + queued_overload_time AS to_ms
  FROM history
  WHERE queued_overload_time > 0 AND id IN (SELECT most_crowded FROM waits WHERE age = 1 OR :one_run)),
rivals AS (
  SELECT id, COALESCE(s.site, 'untagged queries' || COALESCE(' of ' || h.user_name, '')) AS rival,
    SUM(GREATEST(0, LEAST(end_ms, to_ms) - GREATEST(COALESCE(end_ms - execution_time, start_ms), from_ms)))
      AS overlap_ms
  FROM longest JOIN history h ON h.warehouse_name = crowded LEFT JOIN sites s ON s.trail_id = :trail_id
  WHERE start_ms < to_ms AND end_ms > from_ms AND query_id <> waiter
  GROUP BY 1, 2 HAVING overlap_ms > 0
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY overlap_ms DESC, rival) <= 3),
named AS (
  SELECT id, LISTAGG(rival, ', ') WITHIN GROUP (ORDER BY overlap_ms DESC, rival) AS names
  FROM rivals GROUP BY id)
SELECT run_id, site_id,
  most_crowded AS example, NULL::VARCHAR AS sql_shape, queries, whole_ms AS spent_ms,
  spent_credits, LEAST(all_crowded_ms, whole_ms - own_ms) AS saving_ms, 0 AS saving_credits,
  OBJECT_CONSTRUCT('lost_ms', all_crowded_ms, 'whole_ms', whole_ms, 'rivals', names) AS figures,
  'Queues for {lost_ms} of its {whole_ms} in a run' || IFF(names IS NULL, '.', ', behind {rivals}.')
    AS evidence,
  'Run it at another time, send fewer statements at once (a smaller pool), or name another warehouse'
    || ' in the connection''s warehouse property. Else give this one more clusters.' AS advice
FROM waits LEFT JOIN named ON id = most_crowded
