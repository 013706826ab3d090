-- site_id, text_id, shape_id: the shapes at busy sites that send more than one. Shapes are dear,
-- so a site whose first, last, shortest and longest text agree is taken to have one.
WITH extremes AS (
  SELECT site_id, MIN(sql_text) AS text_1, MAX(sql_text) AS text_2,
    MIN_BY(sql_text, OCTET_LENGTH(sql_text)) AS text_3,
    MAX_BY(sql_text, OCTET_LENGTH(sql_text)) AS text_4
  FROM sent WHERE site_id IN (SELECT site_id FROM site_runs WHERE queries >= 40)
  GROUP BY site_id),
mixed AS (
  SELECT site_id
  FROM (
    SELECT site_id, DECODE(n, 1, text_1, 2, text_2, 3, text_3, text_4) AS sample_text
    FROM extremes CROSS JOIN (VALUES (1), (2), (3), (4)) numbers (n)) samples
  GROUP BY site_id HAVING COUNT(DISTINCT SHAPE_OF(sample_text)) > 1)
SELECT site_id, text_id, HASH(SHAPE_OF(one_text)) AS shape_id
FROM (
  SELECT site_id, text_id, ANY_VALUE(sql_text) AS one_text
  FROM sent WHERE site_id IN (SELECT site_id FROM mixed)
  GROUP BY site_id, text_id) texts
