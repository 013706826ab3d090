-- Each slice with share_ms, its part of a cluster's running time, and with its part of the credits
-- that are known for its whole span.
--
-- A cluster has a clock that moves by 1/n of a millisecond while n queries run, so a slice's share
-- is how far the clock moved during it. That takes sorting, and no join of queries with each other.
-- A statement within a host does not raise n: it takes its share out of the host's, by a second
-- clock of the same kind, so that together they pay what one query would.
WITH instants AS (
  SELECT warehouse, cluster_id, cell_ms, IFF(step = 1, from_ms, to_ms) AS at_ms,
    SUM(IFF(host_id IS NULL, step, 0)::FLOAT) AS change
  FROM slices CROSS JOIN (VALUES (1), (-1)) steps (step)
  GROUP BY 1, 2, 3, 4),
ticks AS (
  SELECT warehouse, cluster_id, cell_ms, at_ms,
    (at_ms - LAG(at_ms) OVER (PARTITION BY warehouse, cluster_id, cell_ms ORDER BY at_ms))::FLOAT
      / NULLIF(SUM(change) OVER (PARTITION BY warehouse, cluster_id, cell_ms ORDER BY at_ms
          ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) - change, 0) AS tick
  FROM instants),
clock AS (
  SELECT warehouse, cluster_id, cell_ms, at_ms,
    SUM(ZEROIFNULL(tick)) OVER (PARTITION BY warehouse, cluster_id, cell_ms ORDER BY at_ms
      ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS reading
  FROM ticks),
timed AS (
  SELECT s.*, a.reading AS from_reading, z.reading AS to_reading
  FROM slices s
    JOIN clock a ON a.warehouse = s.warehouse AND a.cluster_id = s.cluster_id
      AND a.cell_ms = s.cell_ms AND a.at_ms = s.from_ms
    JOIN clock z ON z.warehouse = s.warehouse AND z.cluster_id = s.cluster_id
      AND z.cell_ms = s.cell_ms AND z.at_ms = s.to_ms),
guest_events AS (
  SELECT host_id, query_id, cell_ms, from_ms, step, IFF(step = 1, from_reading, to_reading) AS reading
  FROM timed CROSS JOIN (VALUES (1), (-1)) steps (step)
  WHERE host_id IS NOT NULL AND NOT is_request),
guest_ticks AS (
  SELECT *,
    (LEAD(reading) OVER (PARTITION BY host_id, cell_ms ORDER BY reading) - reading)
      / NULLIF(SUM(step::FLOAT) OVER (PARTITION BY host_id, cell_ms ORDER BY reading), 0) AS tick
  FROM guest_events),
guests AS (
  SELECT host_id, query_id, cell_ms, from_ms, MAX(to_go) - MIN(to_go) AS guest_ms
  FROM (
    SELECT *, SUM(ZEROIFNULL(tick)) OVER (PARTITION BY host_id, cell_ms ORDER BY reading DESC) AS to_go
    FROM guest_ticks) guest_clock
  GROUP BY 1, 2, 3, 4),
corrections AS (
  SELECT member_id, cell_ms, part, SUM(gained_ms) AS gained_ms
  FROM (
    SELECT IFF(step = 1, query_id, host_id) AS member_id, cell_ms, step * guest_ms AS gained_ms,
      IFF(from_ms < :since_ms, 0, IFF(from_ms < :until_ms, 1, 2)) AS part
    FROM guests CROSS JOIN (VALUES (1), (-1)) steps (step)) gains
  GROUP BY 1, 2, 3),
wholes AS (
  SELECT query_id, cut_from_ms, SUM(to_reading - from_reading) AS whole_ms
  FROM timed WHERE cut_from_ms IS NOT NULL AND COALESCE(known, extra) IS NOT NULL
  GROUP BY 1, 2)
SELECT t.query_id, warehouse, cluster_id, rate, opens, from_ms,
  from_ms - from_ms % 3600000 AS hour_ms,
  GREATEST(IFF(host_id IS NULL, to_reading - from_reading, 0) + ZEROIFNULL(gained_ms), 0) AS share_ms,
  COALESCE((to_reading - from_reading) / NULLIF(whole_ms, 0), 1) AS portion,
  known * portion AS known_part, extra * portion AS extra_part
FROM timed t
  LEFT JOIN corrections c ON c.member_id = t.query_id AND c.cell_ms = t.cell_ms
    AND c.part = IFF(from_ms < :since_ms, 0, IFF(from_ms < :until_ms, 1, 2))
  LEFT JOIN wholes w ON w.query_id = t.query_id AND w.cut_from_ms = t.cut_from_ms
