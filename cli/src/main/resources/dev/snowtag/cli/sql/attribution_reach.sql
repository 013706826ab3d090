-- Until when QUERY_ATTRIBUTION_HISTORY has a row for every query that is going to get one; null
-- where it has none. The longest lag reported for it is eight hours.
SELECT GREATEST(newest_ms, DATE_PART(epoch_millisecond, CURRENT_TIMESTAMP()) - 8 * 3600000)::FLOAT
  AS covered_until
FROM latest_attribution
