-- What each site did in each run. A request's time includes that of the statements inside it.
SELECT run_id, site_id, ANY_VALUE(app) AS app, ANY_VALUE(run) AS run, ANY_VALUE(site) AS site,
  MAX(version) AS version, MAX(commit_id) AS commit_id, MIN(start_ms) AS first_ms,
  COUNT(*) AS queries, SUM(IFF(is_outermost, work_ms, 0)) AS own_ms,
  SUM(IFF(is_outermost, end_ms - start_ms, 0)) AS whole_ms, SUM(spent_credits) AS spent_credits,
  MIN(session_id) AS first_session, MAX(session_id) AS last_session,
  COUNT_IF(lacks_rows) AS without_rows, COUNT_IF(lacks_profile) AS without_profile,
  SUM(counted) AS all_rows, MAX_BY(id, work_ms) AS slowest,
  SUM(crowded_ms) AS all_crowded_ms, MAX_BY(id, crowded_ms) AS most_crowded,
  SUM(locked_ms) AS all_locked_ms, MAX_BY(id, locked_ms) AS most_locked
FROM sent
GROUP BY run_id, site_id
