-- The selected queries, with those that only ran into the period, which have credits in it.
-- In no order, since an engine would sort the rows with all their text. Shapes are dear too, so
-- only the sites that have findings get them.
SELECT query_id, start_ms < :since_ms AS earlier, parent_id, ambiguous, status, retried, error_code,
  error_message, start_ms, elapsed_ms, compile_ms, queue_ms, blocked_ms, execution_ms, row_count,
  bytes_scanned, IFF(start_ms < :since_ms, NULL, cloud_credits)::NUMBER(38,12) AS cloud,
  LEFT(sql_text, :sql_length) AS sql_start, :shape_at_findings AS sql_shape,
  warehouse_name, user_name, role_name, site, app, run, caller, line, via, path, scope, step, action,
  action_id, trace_id, span_id, version, commit_id, tag_format,
  IFF(ours, tag_in_force, NULL) AS our_tag, foreign_json, parent_tag, "key:query_tag" AS text_tag
FROM all_facts
WHERE :selection AND start_ms < :until_ms AND (start_ms >= :since_ms OR end_ms > :since_ms)
LIMIT :limit
