-- The period's queries and credits: one row for what Snowtag tagged, and the rest by who sent it.
WITH counted AS (
  SELECT ours, user_name, session_id, credits, warehouse_size, NULLIF(query_tag, '') AS other_tag,
    start_ms >= :since_ms AND start_ms < :until_ms AS started
  FROM all_facts)
SELECT ours, IFF(ours, NULL, user_name) AS who, IFF(ours, NULL, client) AS their_client,
  IFF(ours, NULL, application) AS their_application, COUNT_IF(started) AS queries,
  COUNT(DISTINCT session_id) AS sessions, SUM(credits)::NUMBER(38,12) AS total,
  COUNT(warehouse_size) AS on_warehouse, MAX(other_tag) AS own_tag
FROM counted LEFT JOIN clients ON client_session = session_id
WHERE started OR credits IS NOT NULL
GROUP BY 1, 2, 3, 4
ORDER BY total DESC NULLS LAST, queries DESC, 2, 3, 4
