-- Sessions that end after a quick statement or two, one after another, and not a pool's worth at once.
WITH logins AS (
  SELECT run_id, COUNT_IF(effect NOT IN ('set-up', 'commit')) AS statements,
    MIN_BY(site_id, start_ms + IFF(effect = 'set-up', 86400000, 0)) AS opener,
    MIN_BY(id, start_ms + IFF(effect = 'set-up', 86400000, 0)) AS first_id,
    MIN_BY(run_pause_ms, start_ms) AS login_ms, MIN(start_ms) AS from_ms, MAX(end_ms) AS to_ms,
    SUM(work_ms) AS session_ms, SUM(spent_credits) AS session_credits
  FROM turns WHERE session_id IS NOT NULL AND is_outermost
  GROUP BY run_id, session_id HAVING statements IN (1, 2)),
counted AS (SELECT *, COUNT(*) OVER (PARTITION BY run_id, opener) AS at_site FROM logins),
-- A helper that connects for many sites has few sessions at each: then all go with the busiest.
gathered AS (
  SELECT *, IFF(MAX(at_site) OVER (PARTITION BY run_id) >= 20, opener,
    FIRST_VALUE(opener) OVER (PARTITION BY run_id ORDER BY at_site DESC, from_ms)) AS blamed
  FROM counted),
totals AS (
  SELECT g.run_id, blamed AS site_id, COUNT(*) AS sessions, SUM(statements) AS queries,
    COUNT(DISTINCT opener) AS openers, MAX_BY(first_id, IFF(opener = blamed, 1, 0)) AS example, SUM(session_ms) AS query_ms,
    SUM(session_credits) AS spent_credits, MAX(to_ms) - MIN(from_ms) AS span_ms,
    MEDIAN(login_ms) - MAX(trip_ms) AS between_ms,
    -- The pause between sessions is the login, unless they overlap or the job was idle.
    IFF(between_ms BETWEEN 1 AND 2000, between_ms, NULL) AS each_ms
  FROM gathered g JOIN round_trips r ON r.run_id = g.run_id
  GROUP BY g.run_id, blamed HAVING COUNT(*) >= 20)
SELECT run_id, site_id,
  example, NULL::VARCHAR AS sql_shape, queries,
  query_ms + ZEROIFNULL(saving_ms) AS spent_ms, spent_credits, saving_ms, 0 AS saving_credits,
  OBJECT_CONSTRUCT('sessions', sessions, 'queries', queries, 'each_ms', each_ms, 'sites', openers)
    AS figures,
  'Logs in {sessions} times in a run for {queries} statements'
    || IFF(openers > 1, ' from {sites} sites', '')
    || IFF(each_ms IS NULL, '.', ', at about {each_ms} a login.') AS evidence,
  'Keep one Connection open, or borrow it from a pool such as HikariCP, in place of'
    || ' DriverManager.getConnection() for each statement.' AS advice
FROM (SELECT *, LEAST(each_ms * (sessions - 1), span_ms - query_ms) AS saving_ms FROM totals) estimated
WHERE query_ms / sessions < 5000 AND between_ms < 30000 AND sessions * span_ms >= 5 * query_ms
