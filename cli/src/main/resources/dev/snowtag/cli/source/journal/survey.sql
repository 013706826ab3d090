-- A row for each JVM, in DuckDB's SQL: how it ended, and which requests were still open.
CREATE TABLE journals AS
SELECT jvm,
  arg_max(run, start_ms) AS run, arg_max(app, start_ms) AS app,
  arg_max(coalesce(keys, tag), n) AS last_tag, max(n) AS requests,
  min(start_ms) AS first_ms, max(coalesce(end_ms, start_ms)) AS last_ms,
  max(how) AS how, max(exit_code) AS exit_code, max(thrown_at) AS thrown_at,
  max(exception) FILTER (type = 'end') AS exception,
  max(reason) AS reason, max(dropped) AS dropped, count(*) - count(type) AS damaged,
  count(*) FILTER (type = 'query' AND %s[file::INT + 1]) AS in_earlier_segments,
  list({n: n, file: file}) FILTER (type = 'start') AS started,
  list(n) FILTER (type = 'query') AS ended,
  list(result_of) FILTER (result_of IS NOT NULL) AS fetched
FROM (%s) GROUP BY jvm;

-- Each segment repeats the start of a request that is still open.
CREATE TABLE open_requests AS
SELECT jvm, n, max(file) AS file
FROM (SELECT jvm, unnest(started, recursive := true) FROM journals)
  ANTI JOIN (SELECT jvm, unnest(ended) AS n FROM journals) USING (jvm, n)
GROUP BY jvm, n
