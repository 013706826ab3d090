-- A fifth of a site's time, lost in waiting for another transaction's lock.
WITH waits AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY site_id ORDER BY first_ms DESC) AS age
  FROM site_runs WHERE all_locked_ms >= GREATEST(1000, 0.2 * whole_ms)),
lockers AS (
  SELECT HASH(query_id) AS id, s.site, user_name, session_id, start_ms,
    start_ms + ZEROIFNULL(transaction_blocked_time) AS locked_from_ms,
    UPPER(REGEXP_SUBSTR(query_text, '\\b(update|delete\\s+from|merge\\s+into)\\s+([\\w$"]*\\.)*"?([\\w$]+)',
      1, 1, 'ie', 3)) AS locked_table
  FROM history h LEFT JOIN sites s ON s.trail_id = :trail_id
  WHERE query_type IN ('UPDATE', 'DELETE', 'MERGE') AND EXISTS (SELECT 1 FROM waits)),
-- Who last changed that table from another session, before the latest run's longest wait.
holders AS (
  SELECT w.id, MAX_BY(COALESCE(o.site, 'an untagged query' || COALESCE(' of ' || o.user_name, '')),
    o.locked_from_ms) AS holder
  FROM lockers w JOIN lockers o ON o.locked_table = w.locked_table
  WHERE w.id IN (SELECT most_locked FROM waits WHERE age = 1 OR :one_run)
    AND o.session_id <> w.session_id AND o.locked_from_ms <= w.start_ms
  GROUP BY 1)
SELECT run_id, site_id,
  most_locked AS example, NULL::VARCHAR AS sql_shape, queries, whole_ms AS spent_ms,
  spent_credits, LEAST(all_locked_ms, whole_ms - own_ms) AS saving_ms, 0 AS saving_credits,
  OBJECT_CONSTRUCT('lost_ms', all_locked_ms, 'whole_ms', whole_ms, 'holder', holder) AS figures,
  'Waits for a lock for {lost_ms} of its {whole_ms} in a run'
    || IFF(holder IS NULL, '.', ', probably held by {holder}.') AS evidence,
  'In the code that holds the lock, change the table last and call commit() at once. Or let both'
    || ' INSERT, which takes no such lock, and MERGE from one place.' AS advice
FROM waits LEFT JOIN holders ON id = most_locked
