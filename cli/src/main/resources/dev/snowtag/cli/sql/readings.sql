-- For each distinct slice of a lane, the lane's clock at its start and at its end.
--
-- The clock moves by 1/n of a millisecond while n queries run, so a slice's share of the time is
-- how far the clock moved during it. That takes sorting, and no join of queries with each other.
-- The frames take in all events of an instant, so their order does not matter.
WITH events AS (
  SELECT warehouse_key, lane, slice_from_ms, slice_to_ms,
    IFF(step = 1, slice_from_ms, slice_to_ms) AS at_ms, IFF(host_id IS NULL, step, 0)::FLOAT AS change
  FROM slices CROSS JOIN (VALUES (1), (-1)) steps (step)),
ticks AS (
  SELECT warehouse_key, lane, slice_from_ms, slice_to_ms, at_ms,
    (LEAD(at_ms) OVER (PARTITION BY warehouse_key, lane ORDER BY at_ms) - at_ms)
      / NULLIF(SUM(change) OVER (PARTITION BY warehouse_key, lane ORDER BY at_ms), 0) AS tick
  FROM events),
clock AS (
  SELECT warehouse_key, lane, slice_from_ms, slice_to_ms,
    -SUM(ZEROIFNULL(tick)) OVER (PARTITION BY warehouse_key, lane ORDER BY at_ms DESC) AS reading
  FROM ticks)
SELECT warehouse_key, lane, slice_from_ms, slice_to_ms,
  MIN(reading) AS from_reading, MAX(reading) AS to_reading
FROM clock GROUP BY 1, 2, 3, 4
