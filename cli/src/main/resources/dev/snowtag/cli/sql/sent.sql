-- The finished queries that advice rests on: those of every run of the selected apps, since a run
-- is judged beside the others. Every rule reads these rows, so they are narrow: hashes stand in for
-- long texts, which are fetched from history, by id, for the few rows that need them.
SELECT HASH(query_id) AS id, HASH(app, run) AS run_id, HASH(app, site) AS site_id,
  HASH(COALESCE(values_hash, sql_text)) AS text_id, OCTET_LENGTH(sql_text)::NUMBER(9) AS text_bytes,
  app, run, site, version, commit_id, session_id, start_ms, end_ms,
  CASE WHEN verb = 'SELECT' THEN 'read'
    WHEN verb IN ('INSERT', 'UPDATE', 'DELETE', 'MERGE') THEN 'change'
    WHEN verb = 'COMMIT' THEN 'commit'
    WHEN verb IN ('BEGIN', 'BEGIN_TRANSACTION', 'ROLLBACK', 'USE', 'SET', 'SHOW', 'DESCRIBE',
      'ALTER_SESSION') THEN 'set-up'
    ELSE 'other' END AS effect,
  status <> 'failed' AS succeeded, parent_id IS NULL AS is_outermost,
  CONTAINS(COALESCE(path, via || ':', caller || ':'), '.main:') AS from_main,
  -- One request of a service. A job's main thread may have a trace for each statement.
  HASH(IFF(from_main, NULL, trace_id)) AS unit_id, trace_id IS NOT NULL AS is_traced,
  GREATEST(elapsed_ms - ZEROIFNULL(queue_ms) - ZEROIFNULL(blocked_ms), 0)::NUMBER(14) AS work_ms,
  ZEROIFNULL(queue_overload_ms) AS crowded_ms, ZEROIFNULL(blocked_ms) AS locked_ms,
  -- INFORMATION_SCHEMA has no count for an UPDATE or DELETE, but this upper bound.
  COALESCE(rows_changed, IFF(effect = 'change', rows_produced, NULL))::NUMBER(18) AS changed,
  effect = 'change' AND succeeded AND rows_changed IS NULL AND COALESCE(changed, 2) > 1 AS lacks_rows,
  warehouse_size IS NOT NULL AND partitions_total IS NULL AS lacks_profile,
  row_count::NUMBER(18) AS counted,
  warehouse_size IS NOT NULL AS on_warehouse, :query_credits AS spent_credits
FROM (
  SELECT *, COALESCE(NULLIF(query_type, 'UNKNOWN'),
    REPLACE(UPPER(REGEXP_SUBSTR(sql_text, '[A-Za-z]+')), 'WITH', 'SELECT')) AS verb
  FROM facts) typed
WHERE ours AND site IS NOT NULL AND run IS NOT NULL AND status IN ('ok', 'failed', 'unknown')
  AND :of_selected_apps
