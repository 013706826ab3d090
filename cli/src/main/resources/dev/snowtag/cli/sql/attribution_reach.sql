-- Until when QUERY_ATTRIBUTION_HISTORY has a row for every query that is going to get one.
SELECT MAX(end_ms) AS covered_until FROM history WHERE credits_attributed_compute IS NOT NULL
