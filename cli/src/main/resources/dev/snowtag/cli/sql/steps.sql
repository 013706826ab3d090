-- The selected queries by line of code, shape and outcome, in the order in which they first ran.
WITH sent AS (
  SELECT site, scope, caller, line, via, shape, status, start_ms, row_count, tag_in_force, tag_format,
    IFF(parent_id IS NULL, elapsed_ms, 0) AS own_ms, query_type IN ('SELECT', 'SHOW', 'DESCRIBE') AS is_read,
    REGEXP_REPLACE(TRIM(sql_text), '\\s+', ' ') AS one_line,
    IFF(status = 'failed', COALESCE(error_message, error_code), NULL) AS error,
    IFF(status = 'failed', COALESCE(LTRIM(error_code, '0'), '') || ' ' || REGEXP_REPLACE(COALESCE(error_message, ''),
      '(SNOWTAG|SNOWPARK)_TEMP_\\w+|\\b[0-9a-f-]*[0-9][0-9a-f-]*\\b', '?'), NULL) AS error_kind,
    IFF(RLIKE(COALESCE(SPLIT_PART(path, ' > ', 1), via, caller), '.*\\.main(:[0-9]+)?') AND NOT CONTAINS(COALESCE(path, ''), '>>'),
      'main', COALESCE(session_id::VARCHAR, '')) AS thread,
    parent_id IS NULL AND (
      start_ms < MAX(IFF(parent_id IS NULL, end_ms, NULL)) OVER (ORDER BY start_ms, query_id
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
      OR end_ms > LEAD(IFF(parent_id IS NULL, start_ms, NULL)) IGNORE NULLS OVER (ORDER BY start_ms, query_id))
      AS has_company
  FROM selected)
SELECT site, scope, caller, line, via, shape, status, error_kind, COUNT(*) AS queries,
  MIN(start_ms) AS first_ms, MAX(start_ms) AS last_ms, SUM(own_ms) AS total_ms,
  IFF(COUNT(row_count) = COUNT(*), SUM(row_count), NULL) AS total_rows,
  MIN_BY(error, start_ms) AS error, MIN_BY(one_line, start_ms) AS example,
  HASH_AGG(DISTINCT REGEXP_REPLACE(one_line, '(SNOWTAG|SNOWPARK)_TEMP_\\w+', '?'))::VARCHAR AS fingerprint,
  BOOLAND_AGG(COALESCE(is_read, FALSE)) AS only_reads,
  IFF(MIN(thread) = MAX(thread), MIN(thread), NULL) AS thread, BOOLOR_AGG(has_company) AS overlaps,
  MIN_BY(tag_in_force, start_ms) AS first_tag, MAX(tag_format) AS tag_format
FROM sent
GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
ORDER BY first_ms, 1, 2, 3, 4, 5, 6
