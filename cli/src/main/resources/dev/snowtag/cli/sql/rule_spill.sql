-- Slow queries that ran out of memory.
WITH totals AS (
  SELECT run_id, site_id, SHAPE_OF(query_text) AS sql_shape, MAX_BY(id, work_ms) AS example,
    COUNT(*) AS queries, SUM(work_ms) AS spent_ms, SUM(spent_credits) AS all_credits,
    SUM(local_bytes) AS all_local, SUM(remote_bytes) AS all_remote,
    IFF(all_remote >= 100000000, 0.5, 0.25) AS saved
  FROM strained WHERE spills AND work_ms >= 5000
  GROUP BY 1, 2, 3)
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, all_credits AS spent_credits,
  spent_ms * saved AS saving_ms, all_credits * saved AS saving_credits,
  OBJECT_CONSTRUCT('local_bytes', all_local, 'remote_bytes', all_remote, 'spent_ms', spent_ms)
    AS figures,
  'Spills {local_bytes} to local' || IFF(all_remote > 0, ' and {remote_bytes} to remote', '')
    || ' storage in a run, in {spent_ms}.' AS evidence,
  'Select fewer columns, filter before the join or sort, or bind a range and send the statement once'
    || ' for each part. Else execute USE WAREHOUSE with a larger one before it.' AS advice
FROM totals
