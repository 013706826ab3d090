-- Slow queries that ran out of memory. Query acceleration writes a little to remote storage anyway.
WITH totals AS (
  SELECT SHAPE_OF(sql_text) AS sql_shape, MAX_BY(id, work_ms) AS example, COUNT(*) AS queries,
    SUM(work_ms) AS spent_ms, SUM(spent_credits) AS all_credits,
    SUM(ZEROIFNULL(spilled_local_bytes)) AS local_bytes,
    SUM(ZEROIFNULL(spilled_remote_bytes)) AS remote_bytes,
    IFF(remote_bytes >= 100000000, 0.5, 0.25) AS saved
  FROM sent
  WHERE (spilled_local_bytes >= 1000000000 OR spilled_remote_bytes >= 100000000) AND work_ms >= 5000
  GROUP BY run_id, site_id, 1)
SELECT example, sql_shape, queries, spent_ms, all_credits AS spent_credits,
  spent_ms * saved AS saving_ms, all_credits * saved AS saving_credits,
  OBJECT_CONSTRUCT('local_bytes', local_bytes, 'remote_bytes', remote_bytes, 'spent_ms', spent_ms)
    AS figures,
  'Spills {local_bytes} to local' || IFF(remote_bytes > 0, ' and {remote_bytes} to remote', '')
    || ' storage in a run, in {spent_ms}.' AS evidence,
  'Select fewer columns, filter before the join or sort, or bind a range and send the statement once'
    || ' for each part. Else execute USE WAREHOUSE with a larger one before it.' AS advice
FROM totals
