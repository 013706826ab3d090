-- Every credit of the period, once: query_id (null for idle time), warehouse, from_ms, charge,
-- estimate (its part that is one), opens (true once for each query) and basis, which is one of
--   attributed  Snowflake's own figure
--   bill        an estimate, at a rate that the bill gave
--   generation  an estimate, at the rate of the warehouse's generation
--   gen1        an estimate, at Gen1's rate for want of anything better
--   unpriced    no figure: the warehouse has no fixed rate, and there is no bill
--   idle        the rest of the bill
-- No charge crosses the end of a cell of :cell_ms, so from_ms says which day it belongs to.
WITH priced AS (
  SELECT query_id, s.warehouse, from_ms, opens, extra_part,
    known_part * COALESCE(known_scale, 1) AS own_figure,
    CASE WHEN known_part IS NOT NULL THEN 0
      WHEN rate IS NOT NULL THEN share_ms * rate / 3600000 * COALESCE(guess_scale, factor, 1)
      ELSE remainder * ZEROIFNULL(share_ms / unrated_ms)
    END AS estimate,
    CASE WHEN known_part IS NOT NULL THEN 'attributed'
      WHEN rate IS NULL THEN IFF(remainder IS NULL, 'unpriced', 'bill')
      WHEN factor IS NOT NULL THEN 'generation'
      WHEN billed_factor IS NOT NULL THEN 'bill'
      ELSE 'gen1' END AS basis
  FROM shares s
    LEFT JOIN settled_hours h ON h.warehouse = s.warehouse AND h.hour_ms = s.hour_ms
    LEFT JOIN generations g ON g.warehouse = s.warehouse
  WHERE from_ms >= :since_ms AND from_ms < :until_ms),
idle AS (
  SELECT warehouse, GREATEST(f.value::NUMBER(13), :since_ms) AS from_ms,
    LEAST(f.value::NUMBER(13) + :cell_ms, :until_ms) AS to_ms,
    IFF(unrated_ms IS NULL, remainder, 0) AS unused
  FROM settled_hours,
    LATERAL FLATTEN(INPUT => ARRAY_GENERATE_RANGE(hour_ms, hour_ms + 3600000, :cell_ms)) f)
SELECT query_id, warehouse, from_ms::NUMBER(13) AS from_ms,
  estimate + ZEROIFNULL(own_figure) + ZEROIFNULL(extra_part) AS charge, estimate, opens, basis
FROM priced
UNION ALL
SELECT NULL, warehouse, from_ms, unused * (to_ms - from_ms) / 3600000, 0, FALSE, 'idle'
FROM idle WHERE from_ms < to_ms
