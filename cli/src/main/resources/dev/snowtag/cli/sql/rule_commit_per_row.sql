-- Commits in a loop, with a few rows changed from one to the next.
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, spent_credits,
  spent_ms * saved AS saving_ms, spent_credits * saved AS saving_credits,
  OBJECT_CONSTRUCT('queries', queries, 'each_ms', spent_ms / queries, 'requests', requests,
    'rows', GREATEST(rows_a_turn, 1)) AS figures,
  'Commits {queries} times ' || IFF(requests > 1, 'in {requests} requests', 'in a run')
    || IFF(rows_a_turn < 1.5, ', once a row', ', once in {rows} rows') || ', at {each_ms} each.'
    AS evidence,
  'With setAutoCommit(false), call commit() once after the loop, or once in a thousand rows.' AS advice
FROM loops
WHERE effect = 'commit' AND rows_a_turn BETWEEN 0.5 AND 5
