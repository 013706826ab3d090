-- The selected queries for each value of :part. Those with a failure come first, then by :rank.
SELECT :part AS part, MIN(start_ms) AS first_ms, COUNT(*) AS queries,
  COUNT_IF(status = 'failed') AS failed, SUM(IFF(parent_id IS NULL, elapsed_ms, 0)) AS query_ms,
  COUNT(*) OVER () AS total
FROM selected
GROUP BY 1
ORDER BY IFF(failed > 0, 0, 1), :rank DESC, first_ms
LIMIT :limit
