-- The query :wanted_id, and the :reach selected queries on each side of it, in order.
WITH numbered AS (
  SELECT query_id, status, start_ms, elapsed_ms, site, LEFT(sql_text, 500) AS sql_start,
    ROW_NUMBER() OVER (ORDER BY start_ms, IFF(parent_id IS NULL, 0, 1), end_ms, query_id) AS place
  FROM selected)
SELECT n.*
FROM numbered n CROSS JOIN (SELECT place AS middle FROM numbered WHERE query_id = :wanted_id) wanted
WHERE ABS(place - middle) <= :reach
ORDER BY place
