-- The finished queries that advice rests on: those of every run of the selected apps, since a run
-- is judged beside the others. Hashes stand in for long texts wherever rows are sorted or grouped.
SELECT HASH(query_id) AS id, HASH(app, run) AS run_id, HASH(app, site) AS site_id,
  HASH(COALESCE(values_hash, sql_text)) AS text_id, values_hash IS NOT NULL AS knows_values,
  query_id, app, run, site, path, version, commit_id, sql_text, session_id, start_ms, end_ms,
  COALESCE(NULLIF(query_type, 'UNKNOWN'),
    REPLACE(UPPER(REGEXP_SUBSTR(sql_text, '[A-Za-z]+')), 'WITH', 'SELECT')) AS verb,
  status <> 'failed' AS succeeded, parent_id IS NULL AS is_outermost,
  CONTAINS(COALESCE(path, via || ':', caller || ':'), '.main:') AS from_main,
  -- One request of a service. A job's main thread may have a trace for each statement.
  HASH(IFF(from_main, NULL, trace_id)) AS unit_id, trace_id IS NOT NULL AS is_traced,
  GREATEST(elapsed_ms - ZEROIFNULL(queue_ms) - ZEROIFNULL(blocked_ms), 0) AS work_ms,
  ZEROIFNULL(compile_ms) AS compiling_ms, ZEROIFNULL(queue_overload_ms) AS crowded_ms,
  ZEROIFNULL(blocked_ms) AS locked_ms, rows_changed, row_count,
  warehouse_name, warehouse_size IS NOT NULL AS on_warehouse, :query_credits AS spent_credits,
  spilled_local_bytes, spilled_remote_bytes, partitions_scanned, partitions_total
FROM facts
WHERE ours AND site IS NOT NULL AND run IS NOT NULL AND status IN ('ok', 'failed', 'unknown')
  AND :of_selected_apps
