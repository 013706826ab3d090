-- A statement that a site sent in a loop: one shape, 40 times in a run and 10 in a request, each
-- close upon the statement before or at an even pace. A service's requests arrive at neither.
-- A statement that mostly follows bulk work is that work's bookkeeping, and no loop of its own.
WITH paced AS (
  SELECT t.*, trip_ms, shape_id, COALESCE(pause_ms, run_pause_ms) AS gap_ms,
    -- A request's second statement is close upon its first, so with no trace look further back.
    IFF(is_traced AND NOT from_main, gap_ms, MAX(gap_ms) OVER (PARTITION BY t.run_id, session_id
      ORDER BY start_ms ROWS BETWEEN 5 PRECEDING AND CURRENT ROW)) AS lull_ms
  FROM turns t JOIN round_trips r ON r.run_id = t.run_id
    LEFT JOIN mixed_shapes m ON m.site_id = t.site_id AND m.text_id = t.text_id),
units AS (
  SELECT run_id, site_id, shape_id, effect, COUNT(*) AS n, COUNT(DISTINCT text_id) AS texts,
    MIN(start_ms) AS from_ms, MIN_BY(id, start_ms) AS first_id, MIN_BY(previous, start_ms) AS before_id,
    GREATEST(SUM(work_ms), n * MAX(trip_ms)) AS unit_ms, SUM(spent_credits) AS unit_credits,
    SUM(counted) AS unit_rows, COUNT_IF(changed <= 1) AS single_rows,
    MAX(rows_so_far) - MIN(rows_so_far) AS rows_between, COUNT_IF(from_main) > 0 AS on_main,
    COUNT_IF(lull_ms <= IFF(from_main OR is_traced, 250, 2 * trip_ms + 40)) >= 0.7 * n AS is_tight,
    AVG(IFF(lull_ms < 5000, lull_ms::FLOAT, NULL)) AS pace_ms,
    COUNT_IF(lull_ms < 5000) >= 0.8 * n
      AND STDDEV(IFF(lull_ms < 5000, lull_ms::FLOAT, NULL)) < IFF(on_main, 0.45, 0.3) * pace_ms
      AS is_even,
    ZEROIFNULL(SUM(after_bulk)) AS bookkeeping
  FROM paced
  WHERE succeeded AND effect IN ('read', 'change', 'commit')
    AND site_id IN (SELECT site_id FROM site_runs WHERE queries >= 40)
  GROUP BY run_id, site_id, shape_id, effect, unit_id HAVING COUNT(*) >= 10),
totals AS (
  SELECT run_id, site_id, effect, SUM(n) AS queries, COUNT(*) AS requests, MAX(texts) AS variants,
    MIN_BY(first_id, from_ms) AS example, MIN_BY(before_id, from_ms) AS before_example,
    SUM(unit_ms) AS spent_ms, SUM(unit_credits) AS spent_credits,
    SUM(unit_rows)::FLOAT / queries AS rows_each, SUM(single_rows)::FLOAT / queries AS single_share,
    SUM(rows_between)::FLOAT / queries AS rows_a_turn, ZEROIFNULL(COUNT_IF(is_tight)) > 0 AS back_to_back,
    -- One statement for each thousand takes the loop's place, and costs two of its own.
    1 - 2 * SUM(CEIL(n / 1000))::FLOAT / queries AS saved
  FROM units
  -- A timer has an even pace too: a slow one must be the main thread's, and show other values.
  WHERE (is_tight OR (is_even AND (pace_ms < 900 OR (on_main AND texts >= 10))))
    AND bookkeeping < 0.5 * n
  GROUP BY run_id, site_id, shape_id, effect HAVING SUM(n) >= 40),
-- The loop's first statement and the one before it, in one pass over history.
sampled AS (
  SELECT example, MAX(IFF(is_first, :outline, NULL)) AS outline,
    MAX(IFF(is_first, e.query_text, NULL)) AS example_text,
    MAX(IFF(is_first, e.values_hash, NULL)) AS example_values,
    MAX(IFF(is_first, e."own:path", NULL)) AS loop_path,
    MAX(IFF(is_first, NULL, e."own:path")) AS path_before
  FROM (
    SELECT example, is_first, IFF(is_first, example, before_example) AS wanted
    FROM totals CROSS JOIN (VALUES (TRUE), (FALSE)) sides (is_first)) pairs
    JOIN history e ON HASH(e.query_id) = wanted
  GROUP BY example),
shaped AS (
  SELECT outline, SHAPE_OF(one_text) AS sql_shape,
    -- The same shape, but for another table each time.
    RLIKE(sql_shape, '.*\\b(identifier|table) ?\\( ?:?\\?.*', 'is') AS names_table
  FROM (SELECT outline, MIN(example_text) AS one_text FROM sampled GROUP BY outline) outlines)
SELECT t.*, sql_shape, names_table, example_text, loop_path, path_before,
  example_values IS NULL AND RLIKE(example_text, :with_binds, 's') AS hides_values
FROM totals t JOIN sampled e ON e.example = t.example JOIN shaped s ON s.outline = e.outline
