-- Each application's part in each run, the latest first.
WITH ranked AS (
  -- A failure that was never mended comes before any that was.
  SELECT *, IFF(status = 'failed', end_ms + IFF(retried, 10000000000000, 0), NULL) AS failure_rank
  FROM selected WHERE run IS NOT NULL),
totals AS (
  SELECT run, app, MIN(start_ms) AS first_ms, MAX(end_ms) AS last_ms, COUNT(*) AS queries,
    COUNT_IF(status = 'failed') AS failed, COUNT_IF(status = 'failed' AND NOT retried) AS unmended,
    COUNT_IF(status IN ('running', 'queued', 'blocked')) AS unfinished,
    COUNT_IF(status = 'unknown') AS unknown,
    SUM(IFF(parent_id IS NULL, elapsed_ms, 0)) AS query_ms,
    MIN_BY(site, failure_rank) AS site, MIN_BY(scope, failure_rank) AS scope,
    MIN_BY(caller, failure_rank) AS caller, MIN_BY(line, failure_rank) AS line,
    MIN_BY(via, failure_rank) AS via,
    MIN_BY(tag_in_force, start_ms) AS first_tag, MAX_BY(tag_in_force, start_ms) AS last_tag,
    MAX(tag_format) AS tag_format
  FROM ranked
  GROUP BY run, app)
SELECT *, COUNT(*) OVER () AS total
FROM totals WHERE failed > 0 OR NOT :failed_only
ORDER BY first_ms DESC, run, app
LIMIT :limit
