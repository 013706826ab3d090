-- Quick look-ups by a value, in a loop. Pages and lists of keys are batches already.
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, spent_credits,
  spent_ms * saved AS saving_ms, spent_credits * saved AS saving_credits,
  OBJECT_CONSTRUCT('queries', queries, 'each_ms', spent_ms / queries, 'requests', requests,
    'path', loop_path, 'path_before', path_before) AS figures,
  'Sends {queries} look-ups ' || IFF(requests > 1, 'in {requests} requests', 'in a run')
    || ', of {each_ms} each{loop}.'
    || IFF(hides_values, ' History hides their bind values, so some may be repeats.', '') AS evidence,
  'Read the rows for all keys before the loop, in one query: join the table to the query that gives'
    || ' the keys, or bind up to 1,000 at a time to IN (?, ?, ...), and look them up in a Map.' AS advice
FROM loops
WHERE effect = 'read' AND (variants >= 10 OR hides_values) AND NOT names_table
  AND spent_ms / queries < 3000 AND ZEROIFNULL(rows_each) <= 100
  AND RLIKE(sql_shape, '.*([^<>!]=|\\bi?like|\\bin ?\\() ?(\\w+\\()?:?\\?.*', 'is')
  AND NOT RLIKE(sql_shape, '.*(\\boffset\\b|\\bflatten\\b|>=? ?:?\\?.*\\b(limit|fetch)\\b).*', 'is')
  AND NOT RLIKE(example_text, '.*\\bin\\s*\\(([^(),]*,){9}.*', 'is')
  -- A slow loop that asks for what is new is polling.
  AND (back_to_back OR NOT RLIKE(sql_shape, '.*[^<]>=? ?:?\\?.*', 's'))
