-- What `snowtag view` defines. TaggedView lists these columns, so that no label takes their names.
SELECT query_id, parent_id AS parent_query_id, ambiguous AS parent_is_ambiguous,
  :key_columns,
  -- The job's own tag. In a JSON one, labels cannot be told from the job's keys, so they stay.
  CASE WHEN GET(own_tag, 'snowtag') IS NULL THEN NULLIF(query_tag, '')
    ELSE COALESCE(GET(own_tag, 'prior')::VARCHAR, NULLIF(TO_JSON(OBJECT_DELETE(own_tag::OBJECT,
      :our_keys)), '{}'))
  END AS original_tag,
  TRY_PARSE_JSON(tag_in_force) AS tag, query_tag, query_type, sql_text AS query_text,
  status AS outcome, error_code, error_message,
  TO_TIMESTAMP_LTZ(start_ms, 3) AS start_time, TO_TIMESTAMP_LTZ(end_ms, 3) AS end_time,
  elapsed_ms, compile_ms, queue_ms, execution_ms, rows_produced, rows_changed, bytes_scanned,
  session_id, user_name, role_name, warehouse_name, warehouse_size,
  attributed_credits, acceleration_credits, cloud_credits AS cloud_services_credits
FROM (SELECT *, TRY_PARSE_JSON(query_tag) AS own_tag FROM all_facts) with_own_tag
