-- Every credit of the period, once: query_id (null for idle time), warehouse, from_ms, charge,
-- estimate (its part that is one), opens (true once for each query) and basis, which is one of
--   attributed  Snowflake's own figure
--   bill        an estimate, at a rate that the bill gave
--   generation  an estimate, at the rate of the warehouse's generation
--   gen1        an estimate, at Gen1's rate for want of anything better
--   unpriced    no figure: the warehouse has no fixed rate, and there is no bill
--   idle        the rest of the bill
-- No charge crosses the end of a cell of :cell_ms, so from_ms says which day it belongs to.
--
-- Each hour of a warehouse is settled whole, whatever the period, so that periods add up. Its bill
-- goes first to Snowflake's figures, then to estimates, then to queries with no rate, then to idle.
WITH used AS (
  SELECT warehouse, hour_ms, ZEROIFNULL(SUM(known_part)) AS known,
    ZEROIFNULL(SUM(IFF(known_part IS NULL, share_ms * rate, NULL))) / 3600000 AS guessed,
    ZEROIFNULL(SUM(IFF(known_part IS NULL AND rate IS NULL, share_ms, NULL))) AS unrated_ms,
    MAX(rate) * GREATEST(MAX(cluster_id), 1) AS gen1_most
  FROM shares GROUP BY 1, 2),
hours AS (
  SELECT u.*, billed, factor,
    -- Gen1 cannot bill more than its rate for the clusters that ran, and Gen2 at most 1.35 times it.
    IFF(billed / gen1_most BETWEEN 1.001 AND 1.36, billed / gen1_most, NULL) AS billed_factor,
    IFF(known > billed, billed / NULLIF(known, 0), 1) AS known_scale,
    billed - known * known_scale AS unclaimed,
    COALESCE(factor, billed_factor, 1) AS rate_scale,
    IFF(guessed * rate_scale > unclaimed, GREATEST(unclaimed, 0) / NULLIF(guessed, 0), rate_scale)
      AS guess_scale,
    GREATEST(unclaimed - ZEROIFNULL(guessed * guess_scale), 0) AS remainder
  FROM used u
    LEFT JOIN bills b ON b.warehouse = u.warehouse AND b.hour_ms = u.hour_ms
    LEFT JOIN generations g ON g.warehouse = u.warehouse
      AND g.valid_from_ms <= u.hour_ms AND u.hour_ms < g.valid_until_ms),
idle AS (
  SELECT b.warehouse, GREATEST(f.value::NUMBER(14), :since_ms) AS from_ms,
    LEAST(f.value::NUMBER(14) + :cell_ms, :until_ms) AS to_ms,
    IFF(unrated_ms > 0, 0, COALESCE(remainder, b.billed)) AS unused
  FROM bills b LEFT JOIN hours h ON h.warehouse = b.warehouse AND h.hour_ms = b.hour_ms,
    LATERAL FLATTEN(INPUT => ARRAY_GENERATE_RANGE(b.hour_ms, b.hour_ms + 3600000, :cell_ms)) f),
priced AS (
  SELECT query_id, s.warehouse, from_ms, opens, known_part * known_scale AS own_figure, extra_part,
    CASE WHEN known_part IS NOT NULL THEN 0
      WHEN rate IS NOT NULL THEN share_ms * rate / 3600000 * ZEROIFNULL(guess_scale)
      WHEN billed IS NOT NULL THEN ZEROIFNULL(remainder * share_ms / NULLIF(unrated_ms, 0))
    END AS estimate,
    CASE WHEN known_part IS NOT NULL THEN 'attributed'
      WHEN rate IS NULL THEN IFF(billed IS NULL, 'unpriced', 'bill')
      WHEN factor IS NOT NULL THEN 'generation'
      WHEN billed_factor IS NOT NULL THEN 'bill'
      ELSE 'gen1' END AS basis
  FROM shares s JOIN hours h ON h.warehouse = s.warehouse AND h.hour_ms = s.hour_ms
  WHERE from_ms >= :since_ms AND from_ms < :until_ms)
SELECT query_id, warehouse, from_ms,
  estimate + ZEROIFNULL(own_figure) + ZEROIFNULL(extra_part) AS charge, estimate, opens, basis
FROM priced
UNION ALL
SELECT NULL, warehouse, from_ms, unused * (to_ms - from_ms) / 3600000, 0, FALSE, 'idle'
FROM idle WHERE from_ms < to_ms
