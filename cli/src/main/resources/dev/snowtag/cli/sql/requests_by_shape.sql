-- The selected requests, counted by path, shape and status. The statements inside a request are left
-- out: a journal cannot see them, and a baseline must hold for every source.
WITH texts AS (
  SELECT site, path, caller, line, via, status, retried, sql_text, MIN(error_code) AS code,
    COUNT(*) AS times, SUM(elapsed_ms) AS took_ms, MAX(tag_format) AS newest_format
  FROM selected WHERE parent_id IS NULL
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8)
SELECT site, path, caller, line, via, status, retried, SHAPE_OF(sql_text) AS sql_shape,
  MIN(code) AS code, SUM(times) AS times, SUM(took_ms) AS took_ms, MAX(newest_format) AS tag_format
FROM texts
GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
