-- Spans, cut wherever a cell of :cell_ms or the period ends. host_id is the parent that a
-- statement ran within, on the same cluster.
WITH hosted AS (
  -- Compared outside the join's condition: there, an optimiser may pair all queries of a warehouse.
  SELECT c.query_id,
    MAX(IFF(c.warehouse = p.warehouse AND c.cluster_id = p.cluster_id
      AND c.from_ms >= p.from_ms AND c.to_ms <= p.to_ms, p.query_id, NULL)) AS host_id
  FROM parents l JOIN spans c ON c.query_id = l.query_id JOIN spans p ON p.query_id = l.parent_id
  GROUP BY 1),
marked AS (
  SELECT s.*, host_id, from_ms - from_ms % :cell_ms AS cell_ms,
    to_ms > cell_ms + :cell_ms OR (from_ms < :since_ms AND to_ms > :since_ms)
      OR (from_ms < :until_ms AND to_ms > :until_ms) AS is_cut
  FROM spans s LEFT JOIN hosted h ON h.query_id = s.query_id),
pieces AS (
  SELECT m.*, f.value::NUMBER(14) AS piece_cell_ms,
    GREATEST(from_ms, piece_cell_ms, part_from_ms) AS piece_from_ms,
    LEAST(to_ms, piece_cell_ms + :cell_ms, part_to_ms) AS piece_to_ms
  FROM (SELECT * FROM marked WHERE is_cut) m,
    LATERAL FLATTEN(INPUT => ARRAY_GENERATE_RANGE(cell_ms, to_ms, :cell_ms)) f,
    (VALUES (0, :since_ms), (:since_ms, :until_ms), (:until_ms, 99999999999999))
      parts (part_from_ms, part_to_ms))
SELECT query_id, host_id, warehouse, cluster_id, is_request, rate, known, extra, opens,
  NULL::NUMBER(14) AS cut_from_ms, cell_ms, from_ms, to_ms
FROM marked WHERE NOT is_cut
UNION ALL
SELECT query_id, host_id, warehouse, cluster_id, is_request, rate, known, extra,
  opens AND piece_from_ms = from_ms, from_ms, piece_cell_ms, piece_from_ms, piece_to_ms
FROM pieces WHERE piece_from_ms < piece_to_ms
