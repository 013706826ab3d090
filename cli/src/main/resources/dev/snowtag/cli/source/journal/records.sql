-- Every line of the files, in DuckDB's SQL. One that is not JSON has nulls alone.
SELECT file_index AS file, %s[file_index::INT + 1] AS jvm, *
FROM read_json(%s, format = 'newline_delimited', ignore_errors = true,
  hive_partitioning = false, columns = {
    type: 'TEXT', n: 'BIGINT', start_ms: 'BIGINT', end_ms: 'BIGINT', query_id: 'TEXT', outcome: 'TEXT',
    session: 'TEXT', "user": 'TEXT', tag: 'TEXT', keys: 'TEXT', sql: 'TEXT', hash: 'TEXT',
    error_code: 'BIGINT', statement_type: 'BIGINT', rows_returned: 'BIGINT', rows_changed: 'BIGINT',
    warehouse: 'TEXT', role: 'TEXT', database: 'TEXT', schema: 'TEXT', result_of: 'TEXT',
    main_path: 'TEXT', test_step: 'BOOLEAN',
    app: 'TEXT', run: 'TEXT', reason: 'TEXT', how: 'TEXT', exit_code: 'BIGINT', exception: 'TEXT',
    thrown_at: 'TEXT', refused_by: 'TEXT', dropped: 'BIGINT'})
