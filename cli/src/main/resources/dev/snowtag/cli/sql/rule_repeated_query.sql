-- One text, again and again, with no write of its run between, and sooner than a warehouse suspends.
WITH streaks AS (
  SELECT run_id, site_id, COUNT(*) AS n, MIN_BY(id, start_ms) AS first_id, SUM(work_ms) AS streak_ms,
    SUM(spent_credits) AS streak_credits, MAX(end_ms) - MIN(start_ms) AS span_ms,
    COUNT_IF(on_warehouse) AS awake
  FROM turns
  WHERE effect = 'read' AND succeeded AND site_id IN (SELECT site_id FROM site_runs WHERE queries >= 30)
  GROUP BY run_id, site_id, text_id, writes_so_far
  HAVING COUNT(*) >= 10 AND span_ms / (n - 1) < 600000),
totals AS (
  SELECT s.run_id, s.site_id, :outline AS outline, MAX_BY(e.query_text, n) AS one_text,
    MAX_BY(first_id, n) AS example,
    SUM(n) AS queries, queries - COUNT(*) AS repeats, SUM(awake) > 0.5 * queries AS wakes,
    GREATEST(SUM(streak_ms), queries * MAX(trip_ms)) AS spent_ms, SUM(streak_credits) AS spent_credits,
    SUM(span_ms) / repeats AS every_ms, (SUM(span_ms) - spent_ms) / repeats >= 900 AS is_polling
  FROM streaks s JOIN history e ON HASH(e.query_id) = s.first_id
    JOIN round_trips r ON r.run_id = s.run_id
  WHERE e.values_hash IS NOT NULL OR NOT RLIKE(e.query_text, :with_binds, 's')
  GROUP BY 1, 2, 3)
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, spent_credits,
  spent_ms * repeats / queries AS saving_ms, spent_credits * repeats / queries AS saving_credits,
  OBJECT_CONSTRUCT('queries', queries, 'repeats', repeats, 'every_ms', every_ms) AS figures,
  IFF(is_polling,
    'Polls with one text {queries} times in a run, every {every_ms}'
      || IFF(wakes, ', which keeps its warehouse awake.', '.'),
    'Sends {queries} queries in a run, of which {repeats} repeat an earlier one with no write between.')
    AS evidence,
  IFF(is_polling,
    'Poll less often than the warehouse''s AUTO_SUSPEND, or let the writer signal. To wait for a query,'
      || ' use executeAsyncQuery() and its status, which needs no warehouse.',
    'Read the ResultSet once, before the loop, and keep its values in a variable or a cache.') AS advice
FROM (SELECT *, SHAPE_OF(one_text) AS sql_shape FROM totals WHERE queries >= 30) t
WHERE (wakes OR NOT is_polling OR NOT :knows_warehouses)
  -- A pool's check reads no table, and these functions answer anew each time.
  AND RLIKE(sql_shape, '.*\\bfrom\\b.*', 'is')
  AND NOT RLIKE(sql_shape,
    '.*\\b(from dual|nextval|getnextval|random|sample|tablesample|uuid_string|result_scan)\\b.*', 'is')
  AND NOT EXISTS (
    SELECT 1 FROM loops l
    WHERE l.run_id = t.run_id AND l.site_id = t.site_id AND l.sql_shape = t.sql_shape AND variants >= 10)
