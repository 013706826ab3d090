-- Each waste once, over the selected runs, with the evidence of the latest of them. Where there is
-- none, one row still says how many runs were judged.
--
-- :rules joins the files rule_*.sql, each of which gives a row for each run and site: run_id,
-- site_id, example (an id of sent), sql_shape, queries, spent_ms, spent_credits, saving_ms,
-- saving_credits, figures, and evidence and advice,
-- in which {name} stands for one of the figures.
WITH app_runs AS (
  SELECT run_id, ANY_VALUE(app) AS run_app, MIN(first_ms) AS run_ms, MAX(version) AS run_version,
    LAG(run_version) OVER (PARTITION BY run_app ORDER BY run_ms) AS version_before,
    ROW_NUMBER() OVER (PARTITION BY run_app ORDER BY run_ms DESC) - 1 AS runs_after,
    SUM(without_rows) AS run_without_rows, SUM(without_profile) AS run_without_profile
  FROM site_runs GROUP BY run_id),
seen AS (
  SELECT f.*, s.app, s.run, s.site, e.query_id, LEFT(e.query_text, 2000) AS example_sql,
    run_ms, runs_after, IFF(run_version <> version_before, run_version, NULL) AS new_version,
    s.commit_id, REGEXP_REPLACE(s.site, ':[0-9]+$', '') AS method,
    DENSE_RANK() OVER (PARTITION BY kind, f.run_id, method, sql_shape ORDER BY LENGTH(s.site), s.site)
      AS place,
    -- A site's work can be saved only once, so each kind takes what those before it have left.
    GREATEST(s.own_ms, s.queries * ZEROIFNULL(trip_ms)) - ZEROIFNULL(SUM(IFF(saves_work, saving_ms, 0)) OVER (
      PARTITION BY f.run_id, f.site_id ORDER BY precedence, example
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) AS left_ms,
    s.spent_credits - ZEROIFNULL(SUM(saving_credits) OVER (
      PARTITION BY f.run_id, f.site_id ORDER BY precedence, example
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) AS left_credits
  FROM (:rules) f JOIN history e ON HASH(e.query_id) = f.example
    JOIN site_runs s ON s.run_id = f.run_id AND s.site_id = f.site_id
    LEFT JOIN round_trips t ON t.run_id = f.run_id JOIN app_runs r ON r.run_id = f.run_id),
dated AS (
  SELECT *,
    FIRST_VALUE(new_version) OVER (PARTITION BY kind, app, method, place, sql_shape ORDER BY run_ms)
      AS began_with
  FROM seen),
wastes AS (
  SELECT kind, app, sql_shape, MAX_BY(site, run_ms) AS last_site, MAX_BY(run, run_ms) AS last_run,
    COUNT(DISTINCT run_id) AS runs, MIN(runs_after) AS later_runs, MAX(began_with) AS first_version,
    MAX_BY(commit_id, run_ms) AS last_commit, SUM(queries) AS all_queries,
    FLOOR(SUM(spent_ms))::NUMBER(18) AS all_ms, SUM(spent_credits)::NUMBER(38,12) AS all_credits,
    FLOOR(SUM(GREATEST(IFF(saves_work, LEAST(saving_ms, left_ms), saving_ms), 0)))::NUMBER(18) AS saved_ms,
    SUM(GREATEST(LEAST(saving_credits, left_credits), 0))::NUMBER(38,12) AS saved_credits,
    MAX_BY(query_id, run_ms) AS example_id, MAX_BY(example_sql, run_ms) AS example_text,
    MAX_BY(TO_JSON(figures), run_ms) AS last_figures, MAX_BY(evidence, run_ms) AS last_evidence,
    MAX_BY(advice, run_ms) AS last_advice
  FROM dated WHERE :of_selected_runs
  GROUP BY kind, app, method, place, sql_shape)
SELECT judged.*, w.*
FROM (
  SELECT COUNT(*) AS runs_judged, SUM(run_without_rows) AS unknown_rows,
    SUM(run_without_profile) AS unknown_profiles
  FROM app_runs WHERE :of_selected_runs) judged
  LEFT JOIN wastes w ON TRUE
ORDER BY saved_ms DESC NULLS LAST, saved_credits DESC NULLS LAST, kind, app, last_site
