-- Where a site's time or credits a run went up by half and stayed up, with its runs before and since.
-- Lines move between versions, so a site is known by its method and its place among the method's sites.
WITH placed AS (
  SELECT *, HASH(app, REGEXP_REPLACE(site, ':[0-9]+$', '')) AS method_id,
    SUM(queries) OVER (PARTITION BY run_id) - queries AS other_queries
  FROM site_runs),
series AS (
  SELECT *, SUM(own_ms) OVER (PARTITION BY run_id, method_id) AS method_ms,
    SUM(spent_credits) OVER (PARTITION BY run_id, method_id) AS method_credits,
    HASH(method_id, ROW_NUMBER() OVER (PARTITION BY run_id, method_id ORDER BY LENGTH(site), site))
      AS series_id
  FROM placed),
rises AS (
  SELECT series_id, first_ms AS step_ms, run AS step_run, version AS step_version,
    commit_id AS step_commit, LAG(own_ms) OVER (PARTITION BY series_id ORDER BY first_ms) AS last_ms,
    LAG(spent_credits) OVER (PARTITION BY series_id ORDER BY first_ms) AS last_credits,
    HASH(version, commit_id)
      <> LAG(HASH(version, commit_id)) OVER (PARTITION BY series_id ORDER BY first_ms) AS is_release,
    MIN(own_ms) OVER (PARTITION BY series_id ORDER BY first_ms
      ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS least_ms,
    MIN(spent_credits) OVER (PARTITION BY series_id ORDER BY first_ms
      ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS least_credits
  FROM series),
steps AS (
  SELECT *, least_ms >= GREATEST(1.5 * last_ms, last_ms + 1000) AS in_time,
    IFF(in_time, least_ms, least_credits) AS least_since
  FROM rises
  WHERE in_time OR least_credits >= GREATEST(1.5 * last_credits, last_credits + 0.005)
  QUALIFY ROW_NUMBER() OVER (PARTITION BY series_id ORDER BY step_ms DESC) <= 3)
SELECT s.*, step_ms, step_run, step_version, step_commit, is_release, in_time, least_since,
  first_ms >= step_ms AS is_since, IFF(in_time, own_ms, spent_credits)::FLOAT AS amount,
  IFF(in_time, method_ms, method_credits)::FLOAT AS method_amount
FROM series s JOIN steps t ON t.series_id = s.series_id
