-- The period's credits for each combination of :keys, which are aliased as :key_names, and then its
-- idle time. A query is counted where it started, and its credits where they were spent.
-- Rows are also parted by day and by :pool, where those are asked for.
WITH keyed AS (
  SELECT :keys, COALESCE(:selection, FALSE) AS chosen, query_id, start_ms, cloud_credits, tag_format,
    ambiguous
  FROM all_facts WHERE :wanted),
parts AS (
  SELECT :key_names, chosen, FALSE AS idle, :day_started AS local_day, NULL::VARCHAR AS pool,
    COUNT(*) AS queries, MIN(start_ms) AS first_ms, SUM(cloud_credits) AS cloud,
    MAX(tag_format) AS newest_format, COUNT_IF(ambiguous) AS contested, NULL AS basis, 0 AS priced,
    NULL::FLOAT AS spent, NULL::FLOAT AS estimated
  FROM keyed WHERE start_ms >= :since_ms AND start_ms < :until_ms
  GROUP BY :key_names, chosen, local_day
  UNION ALL
  SELECT :key_names, chosen, FALSE, :day_spent AS local_day, :pool AS pool, 0, NULL, NULL, NULL, NULL,
    basis, COUNT_IF(opens), SUM(charge), SUM(estimate)
  FROM charges c JOIN keyed k ON k.query_id = c.query_id
  GROUP BY :key_names, chosen, local_day, pool, basis
  UNION ALL
  SELECT :no_keys, TRUE, TRUE, :day_spent AS local_day, :pool AS pool, 0, NULL, NULL, NULL, NULL,
    NULL, 0, SUM(charge), 0
  FROM charges WHERE basis = 'idle' AND :with_idle
  GROUP BY local_day, pool)
SELECT :key_names, chosen, idle, local_day, pool, SUM(queries) AS queries, MIN(first_ms) AS first_ms,
  SUM(spent)::NUMBER(38,12) AS total, SUM(estimated)::NUMBER(38,12) AS estimated,
  SUM(cloud)::NUMBER(38,12) AS cloud,
  MAX(newest_format) AS tag_format, NULLIF(SUM(contested), 0) AS contested,
  SUM(IFF(basis = 'attributed', ZEROIFNULL(priced), NULL)) AS attributed,
  SUM(IFF(basis IN ('bill', 'generation', 'gen1'), ZEROIFNULL(priced), NULL)) AS guessed,
  SUM(IFF(basis = 'gen1', ZEROIFNULL(priced), NULL)) AS at_gen1,
  SUM(IFF(basis = 'unpriced', ZEROIFNULL(priced), NULL)) AS unpriced
FROM parts
GROUP BY :key_names, chosen, idle, local_day, pool
