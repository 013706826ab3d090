-- The keys of the period's JSON tags, the commonest first. The CLI's own queries do not count.
WITH tags AS (
  SELECT TRY_PARSE_JSON(query_tag) AS tag FROM facts
  WHERE STARTSWITH(LTRIM(query_tag), '{') AND NOT (ours AND run IS NULL AND app = 'snowtag')),
key_sets AS (
  SELECT OBJECT_KEYS(AS_OBJECT(tag)) AS names, COUNT(*) AS uses FROM tags GROUP BY 1
  UNION ALL
  SELECT OBJECT_KEYS(AS_OBJECT(TRY_PARSE_JSON(tag:prior::VARCHAR))), COUNT(*) FROM tags GROUP BY 1)
SELECT f.value::VARCHAR AS name
FROM key_sets, LATERAL FLATTEN(INPUT => names) f
GROUP BY 1 ORDER BY SUM(uses) DESC, 1 LIMIT 200
