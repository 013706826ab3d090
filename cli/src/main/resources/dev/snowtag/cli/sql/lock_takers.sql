-- In order: the statements before :at_ms that took a table's lock and kept it, those that gave up
-- their session's locks, and the :waiters. A statement outside a transaction keeps none.
SELECT query_id, session_id, query_type, database_name, schema_name, start_ms,
  LEFT(sql_text, 2000) AS sql_start
FROM facts
WHERE query_id IN (:waiters)
  OR (start_ms < :at_ms AND (status = 'running' OR (status = 'ok'
    AND (query_type IN ('COMMIT', 'ROLLBACK')
      OR (query_type IN ('UPDATE', 'DELETE', 'MERGE') AND transaction_id IS NOT NULL)))))
ORDER BY end_ms, start_ms, query_id
