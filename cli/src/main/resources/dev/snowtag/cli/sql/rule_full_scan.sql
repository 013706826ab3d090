-- A filter that left few rows, but ruled out few partitions. A summary has few rows by nature.
WITH totals AS (
  SELECT run_id, site_id, SHAPE_OF(query_text) AS sql_shape, MAX_BY(id, work_ms) AS example,
    COUNT(*) AS queries,
    SUM(work_ms) AS spent_ms, SUM(spent_credits) AS all_credits, MAX(counted) AS most_rows,
    MAX_BY(scanned, work_ms) AS its_scanned, MAX_BY(there, work_ms) AS its_there,
    SUM(GREATEST(work_ms - compiling_ms, 0)) AS scanning_ms
  FROM strained
  WHERE scans_all AND counted <= LEAST(1000, scanned) AND succeeded
    AND typed_as IN ('SELECT', 'UPDATE', 'DELETE')
  GROUP BY 1, 2, 3)
SELECT run_id, site_id,
  example, sql_shape, queries, spent_ms, all_credits AS spent_credits,
  0.8 * scanning_ms AS saving_ms, 0.8 * all_credits AS saving_credits,
  OBJECT_CONSTRUCT('scanned', its_scanned, 'there', its_there, 'rows', most_rows, 'queries', queries)
    AS figures,
  'Reads {scanned} of {there} partitions for ' || IFF(most_rows = 1, 'one row', '{rows} rows')
    || IFF(queries > 1, ' at most, {queries} times in a run.', '.') AS evidence,
  'Compare the bare column with a value of its own type (setDate, setLong), with no function or cast'
    || ' around it, and add a filter on the column by which the table is ordered. Else cluster the'
    || ' table by this column, or add search optimization.' AS advice
FROM totals
WHERE scanning_ms >= 3000 AND RLIKE(sql_shape, '.*\\bwhere\\b.*\\?.*', 'is')
  AND NOT RLIKE(sql_shape,
    '.*\\b((group by|distinct|qualify)\\b|order by .*\\b(limit|fetch)\\b|(count\\w*|sum|avg|min|max|median|stddev\\w*|approx_\\w+|\\w*agg) ?\\().*',
    'is')
