-- A row for each file, in DuckDB's SQL: how its JVM ended, and which requests were still open.
CREATE TABLE journals AS
SELECT file,
  arg_max(run, start_ms) AS run, arg_max(app, start_ms) AS app,
  arg_max(coalesce(keys, tag), n) AS last_tag, max(n) AS requests,
  min(start_ms) AS first_ms, max(coalesce(end_ms, start_ms)) AS last_ms,
  max(how) AS how, max(exit_code) AS exit_code, max(thrown_at) AS thrown_at,
  max(exception) FILTER (type = 'end') AS exception,
  max(reason) AS reason, max(dropped) AS dropped, count(*) - count(type) AS damaged,
  list(n) FILTER (type = 'start') AS started, list(n) FILTER (type = 'query') AS ended,
  list(result_of) FILTER (result_of IS NOT NULL) AS fetched
FROM (%s) GROUP BY file;

CREATE TABLE open_requests AS
SELECT file, unnest(started) AS n FROM journals EXCEPT SELECT file, unnest(ended) FROM journals
