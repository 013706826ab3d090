-- Changes of one row each, in a loop.
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, spent_credits,
  spent_ms * saved AS saving_ms, spent_credits * saved AS saving_credits,
  OBJECT_CONSTRUCT('queries', queries, 'each_ms', spent_ms / queries, 'requests', requests,
    'path', loop_path, 'path_before', path_before) AS figures,
  'Sends {queries} single-row changes ' || IFF(requests > 1, 'in {requests} requests', 'in a run')
    || ', of {each_ms} each{loop}.' AS evidence,
  IFF(sql_shape ILIKE 'insert%',
    'Call addBatch() on one PreparedStatement in the loop, and executeBatch() after it.'
      || ' For millions of rows, PUT a file and COPY it.',
    'Insert the rows into a temporary table with addBatch() and executeBatch(), then apply them'
      || ' with one MERGE. A batch of this statement may still run row by row.') AS advice
FROM loops
WHERE effect = 'change' AND single_share >= 0.9 AND spent_ms / queries < 10000 AND NOT names_table
