-- site_id, text_id, shape_id: the shapes at busy sites that send more than one. Shapes are dear,
-- so a site is taken to have one where six texts agree, the shortest and the longest among them.
WITH extremes AS (
  SELECT site_id, MIN_BY(id, text_bytes) AS id_1, MAX_BY(id, text_bytes) AS id_2,
    MIN_BY(id, text_id) AS id_3, MAX_BY(id, text_id) AS id_4,
    MIN_BY(id, start_ms) AS id_5, MAX_BY(id, start_ms) AS id_6
  FROM turns WHERE site_id IN (SELECT site_id FROM site_runs WHERE queries >= 40)
  GROUP BY site_id),
mixed AS (
  SELECT site_id
  FROM (
    SELECT site_id, DECODE(n, 1, id_1, 2, id_2, 3, id_3, 4, id_4, 5, id_5, id_6) AS sample_id
    FROM extremes CROSS JOIN (VALUES (1), (2), (3), (4), (5), (6)) numbers (n)) samples
    JOIN history e ON HASH(e.query_id) = sample_id
  GROUP BY site_id HAVING COUNT(DISTINCT SHAPE_OF(e.query_text)) > 1)
SELECT site_id, text_id, :outline AS shape_id
FROM (
  SELECT site_id, text_id, MIN(id) AS one_id
  FROM turns WHERE site_id IN (SELECT site_id FROM mixed)
  GROUP BY site_id, text_id) texts
  JOIN history e ON HASH(e.query_id) = one_id
