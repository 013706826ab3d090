-- query_id, parent_id, contested: the outermost CALL or multi-statement request that a statement
-- ran inside, and whether a second request of Snowtag's was open too.
--
-- Without a root ID, a statement belongs to the request of its session that encloses it in time.
-- Running maximums find that request in one sort, where a range join would be quadratic.
WITH requests AS (
  -- A request that failed may be typed UNKNOWN, but so may any statement that still runs.
  SELECT query_id, session_id, IFF("tag:snowtag" IS NULL, 1, 2) AS standing
  FROM history h
  WHERE query_type IN :request_types
    OR (query_type = 'UNKNOWN' AND :status = 'failed')
    OR query_id IN (SELECT root_query_id FROM history WHERE root_query_id IS NOT NULL)),
in_session AS (
  SELECT h.query_id, h.root_query_id, h.session_id, h.start_ms, h.end_ms,
    COALESCE(r.standing, 0) AS standing
  FROM history h LEFT JOIN requests r ON r.query_id = h.query_id
  WHERE h.session_id IN (SELECT session_id FROM requests)),
enclosed AS (
  SELECT query_id, root_query_id, session_id, start_ms, end_ms, standing,
    MAX(IFF(standing > 0, end_ms, NULL)) OVER (
      PARTITION BY session_id ORDER BY start_ms, end_ms DESC, standing DESC, query_id
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS open_until
  FROM in_session),
overlapped AS (
  SELECT query_id, root_query_id, session_id, end_ms, open_until,
    MAX(IFF(standing = 2 AND start_ms < open_until, LEAST(end_ms, open_until), NULL)) OVER (
      PARTITION BY session_id ORDER BY start_ms, end_ms DESC, standing DESC, query_id
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS two_open_until
  FROM enclosed
  WHERE start_ms <= open_until)
SELECT query_id, root_query_id AS parent_id, FALSE AS contested
FROM history WHERE root_query_id <> query_id
UNION ALL
SELECT c.query_id, p.query_id, COALESCE(c.end_ms <= c.two_open_until, FALSE)
FROM overlapped c JOIN enclosed p ON p.session_id = c.session_id AND p.end_ms = c.open_until
WHERE c.root_query_id IS NULL AND c.end_ms <= c.open_until
  AND p.standing > 0 AND p.end_ms > COALESCE(p.open_until, -1)
