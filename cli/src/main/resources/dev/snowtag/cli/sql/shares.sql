-- Each slice with share_ms, its part of a cluster's running time, and with its part of the credits
-- that are known for its whole span.
--
-- A statement within a host does not slow the cluster's clock. It takes its share out of the
-- host's, by a second clock of the same kind, so that together they pay what one query would.
WITH special AS (
  SELECT s.*, from_reading, to_reading,
    IFF(slice_from_ms < :since_ms, 0, IFF(slice_from_ms < :until_ms, 1, 2)) AS part
  FROM slices s JOIN readings USING (warehouse_key, lane, slice_from_ms, slice_to_ms)
  WHERE host_id IS NOT NULL OR cut_from_ms IS NOT NULL),
guest_events AS (
  SELECT host_id, query_id, lane, part, step, IFF(step = 1, from_reading, to_reading) AS reading
  FROM special CROSS JOIN (VALUES (1), (-1)) steps (step)
  WHERE host_id IS NOT NULL AND NOT is_request),
guest_ticks AS (
  SELECT *,
    (LEAD(reading) OVER (PARTITION BY host_id, lane ORDER BY reading) - reading)
      / NULLIF(SUM(step::FLOAT) OVER (PARTITION BY host_id, lane ORDER BY reading), 0) AS tick
  FROM guest_events),
guests AS (
  SELECT host_id, query_id, lane, part, MAX(to_go) - MIN(to_go) AS guest_ms
  FROM (
    SELECT *, SUM(ZEROIFNULL(tick)) OVER (PARTITION BY host_id, lane ORDER BY reading DESC) AS to_go
    FROM guest_ticks) guest_clock
  GROUP BY 1, 2, 3, 4),
corrections AS (
  SELECT IFF(step = 1, query_id, host_id) AS member_id, lane, part, SUM(step * guest_ms) AS gained_ms
  FROM guests CROSS JOIN (VALUES (1), (-1)) steps (step)
  GROUP BY 1, 2, 3),
wholes AS (
  SELECT query_id, cut_from_ms, SUM(to_reading - from_reading) AS whole_ms
  FROM special WHERE cut_from_ms IS NOT NULL
  GROUP BY 1, 2)
SELECT s.query_id, warehouse, cluster_id, rate, opens, s.slice_from_ms AS from_ms,
  FLOOR(s.slice_from_ms / 3600000) * 3600000 AS hour_ms,
  GREATEST(IFF(host_id IS NULL, to_reading - from_reading, 0) + ZEROIFNULL(gained_ms), 0) AS share_ms,
  known * COALESCE((to_reading - from_reading) / NULLIF(whole_ms, 0), 1) AS known_part,
  extra * COALESCE((to_reading - from_reading) / NULLIF(whole_ms, 0), 1) AS extra_part
FROM slices s
  JOIN readings r ON r.warehouse_key = s.warehouse_key AND r.lane = s.lane
    AND r.slice_from_ms = s.slice_from_ms AND r.slice_to_ms = s.slice_to_ms
  LEFT JOIN corrections c ON c.member_id = s.query_id AND c.lane = s.lane
    AND c.part = IFF(s.slice_from_ms < :since_ms, 0, IFF(s.slice_from_ms < :until_ms, 1, 2))
  LEFT JOIN wholes w ON w.query_id = s.query_id AND w.cut_from_ms = s.cut_from_ms
