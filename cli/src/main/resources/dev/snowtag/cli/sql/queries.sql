-- The selected queries, in :order.
SELECT query_id, parent_id, ambiguous, status, retried, error_code, error_message, start_ms, end_ms,
  compile_ms, queue_ms, blocked_ms, execution_ms, row_count, bytes_scanned, warehouse_name, user_name,
  database_name, schema_name,
  query_type, LEFT(sql_text, :sql_length) AS sql_start, cloud_credits::NUMBER(38,12) AS cloud,
  :query_credits::NUMBER(38,12) AS total, site, app, run, caller, line, via, path, scope, step, action,
  action_id, trace_id, span_id, version, commit_id, tag_format,
  IFF(ours, tag_in_force, NULL) AS our_tag, foreign_json, parent_tag, "key:query_tag" AS text_tag
FROM selected
ORDER BY :order
:limit
