-- Each billed hour of a warehouse, settled whole whatever the period, so that periods add up. The
-- bill goes first to Snowflake's figures, then to estimates; each is scaled down to fit. The
-- remainder is for the queries that have no rate, or else idle.
WITH used AS (
  SELECT warehouse, hour_ms, SUM(known_part) AS known_sum,
    SUM(IFF(known_part IS NULL, share_ms * rate, NULL)) / 3600000 AS guessed,
    SUM(IFF(known_part IS NULL AND rate IS NULL, share_ms, NULL)) AS unrated_ms,
    MAX(rate) * GREATEST(MAX(cluster_id), 1) AS gen1_most
  FROM shares GROUP BY 1, 2)
SELECT b.warehouse, b.hour_ms, NULLIF(unrated_ms, 0) AS unrated_ms,
  -- Gen1 cannot bill more than its rate for the clusters that ran, and Gen2 at most 1.35 times it.
  IFF(billed / gen1_most BETWEEN 1.001 AND 1.36, billed / gen1_most, NULL) AS billed_factor,
  IFF(known_sum > billed, billed / NULLIF(known_sum, 0), 1) AS known_scale,
  GREATEST(billed - ZEROIFNULL(known_sum), 0) AS unclaimed,
  LEAST(COALESCE(factor, billed_factor, 1), ZEROIFNULL(unclaimed / NULLIF(guessed, 0))) AS guess_scale,
  GREATEST(unclaimed - ZEROIFNULL(guessed) * guess_scale, 0) AS remainder
FROM bills b
  LEFT JOIN used u ON u.warehouse = b.warehouse AND u.hour_ms = b.hour_ms
  LEFT JOIN generations g ON g.warehouse = b.warehouse
