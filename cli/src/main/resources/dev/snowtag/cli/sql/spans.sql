-- Where and when each query ran, after compiling and waiting, and what is known of its price.
-- A query that Snowflake meters by the hour has a span for each hour. From here on times are
-- FLOATs, which hold them exactly, and which DuckDB works with faster than wide NUMBERs.
WITH timed AS (
  SELECT query_id, COALESCE(warehouse_name, warehouse_size, '') AS warehouse,
    COALESCE(cluster_number, 0)::FLOAT AS cluster_id, end_ms::FLOAT AS ended_ms,
    LEAST(end_ms, GREATEST(start_ms, COALESCE(end_ms - execution_time,
      start_ms + (ZEROIFNULL(compilation_time) + ZEROIFNULL(queued_provisioning_time)
        + ZEROIFNULL(queued_repair_time) + ZEROIFNULL(queued_overload_time)
        + ZEROIFNULL(transaction_blocked_time)))))::FLOAT AS run_ms,
    COALESCE(query_type IN :request_types, FALSE) AS is_request,
    -- Snowflake's own pools run serverless work, which is not billed by size.
    IFF(STARTSWITH(warehouse, 'COMPUTE_SERVICE_WH'), NULL, :gen_one_rate::FLOAT)
      * IFF(warehouse_type ILIKE 'snowpark%', 1.5::FLOAT, 1::FLOAT) AS rate,
    credits_attributed_compute, credits_used_query_acceleration, warehouse_size
  FROM history)
SELECT t.query_id, warehouse, cluster_id, is_request, rate,
  IFF(hour_from_ms IS NULL, run_ms, LEAST(GREATEST(run_ms, hour_from_ms), hour_from_ms + 3599999))
    AS from_ms,
  IFF(hour_from_ms IS NULL, ended_ms, GREATEST(from_ms, LEAST(ended_ms, hour_from_ms + 3600000)))
    AS to_ms,
  hour_from_ms IS NULL OR hour_from_ms <= run_ms AS opens,
  -- Snowflake attributes nothing to a request, or to about 100 ms. A longer query is a gap.
  COALESCE(m.metered, credits_attributed_compute,
    IFF(ended_ms <= covered_until AND rate IS NOT NULL AND (ended_ms - run_ms < 1000 OR is_request),
      0::FLOAT, NULL)) AS known,
  credits_used_query_acceleration AS extra
FROM timed t
  LEFT JOIN (SELECT query_id, hour_ms::FLOAT AS hour_from_ms, metered FROM hourly_credits) m
    ON m.query_id = t.query_id
  CROSS JOIN attribution_reach
WHERE warehouse_size IS NOT NULL OR COALESCE(m.metered, credits_attributed_compute) IS NOT NULL
