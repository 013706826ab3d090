-- A step that stands out from the earlier runs, and that more data or a longer uptime does not explain.
WITH sides AS (
  SELECT series_id, step_ms, is_since, COUNT(*) AS runs, MEDIAN(amount) AS usual, MAX(amount) AS most,
    MEDIAN(own_ms) AS usual_ms, MEDIAN(spent_credits) AS usual_credits,
    MEDIAN(amount / queries) AS a_query, MEDIAN(method_amount) AS of_method,
    MEDIAN(queries::FLOAT / GREATEST(other_queries, 1)) AS portion, MEDIAN(all_rows) AS usual_rows
  FROM site_steps GROUP BY 1, 2, 3)
SELECT run_id, site_id,
  slowest AS example, NULL::VARCHAR AS sql_shape, queries, own_ms AS spent_ms, spent_credits,
  IFF(in_time, GREATEST(own_ms - a.usual_ms, 0), 0) AS saving_ms,
  GREATEST(spent_credits - a.usual_credits, 0) AS saving_credits,
  OBJECT_CONSTRUCT('old_ms', a.usual_ms, 'new_ms', z.usual_ms, 'old_credits', a.usual_credits,
    'new_credits', z.usual_credits, 'runs', a.runs, 'run', step_run, 'version', step_version,
    'commit', step_commit) AS figures,
  IFF(in_time, 'Takes {new_ms} a run, where it took {old_ms}',
    'Costs {new_credits} credits a run, where it cost {old_credits}')
    || ' in {runs} earlier runs. The first to show it is {run}'
    || IFF(step_version IS NULL, '', ', of version {version}')
    || IFF(step_commit IS NULL, '.', ', at commit {commit}.') AS evidence,
  'See what changed, with snowtag diff on {run} and the run before it'
    || IFF(in_time, ': the SQL, the number of statements, or the warehouse.',
      '. Look first at the warehouse that the connection names, and its size.') AS advice
FROM site_steps s
  JOIN sides a ON a.series_id = s.series_id AND a.step_ms = s.step_ms AND NOT a.is_since
  JOIN sides z ON z.series_id = s.series_id AND z.step_ms = s.step_ms AND z.is_since
WHERE s.is_since AND a.runs >= 2 AND least_since >= 1.5 * a.usual
  AND (z.usual >= GREATEST(2 * a.usual, a.usual + IFF(in_time, 3000, 0.01))
    OR (in_time AND z.usual >= a.usual + 60000))
  AND (z.runs >= 3 OR ((is_release OR :one_run) AND least_since >= 1.5 * a.most))
  AND z.of_method - a.of_method >= 0.5 * (z.usual - a.usual)
  AND (z.a_query >= 1.5 * a.a_query OR z.portion >= 1.5 * a.portion)
  AND (is_release OR NOT COALESCE(z.usual_rows > 1.5 * a.usual_rows, FALSE))
QUALIFY s.step_ms = MIN(s.step_ms) OVER (PARTITION BY s.series_id)
