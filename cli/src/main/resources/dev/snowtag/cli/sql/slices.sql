-- Spans, cut wherever a cell of :cell_ms or the period ends; cut_from_ms is the start of one that
-- was. host_id is the parent that a statement ran within, on the same cluster. With warehouse_key,
-- lane stands for a cluster during a cell.
WITH hosted AS (
  -- Compared outside the join's condition: there, an optimiser may pair all queries of a warehouse.
  SELECT c.query_id,
    MAX(IFF(c.warehouse = p.warehouse AND c.cluster_id = p.cluster_id
      AND c.from_ms >= p.from_ms AND c.to_ms <= p.to_ms, p.query_id, NULL)) AS host_id
  FROM parents l JOIN spans c ON c.query_id = l.query_id JOIN spans p ON p.query_id = l.parent_id
  GROUP BY 1),
pieces AS (
  SELECT query_id, from_ms AS cut_from_ms,
    GREATEST(from_ms, f.value::FLOAT, part_from_ms) AS piece_from_ms,
    LEAST(to_ms, f.value::FLOAT + :cell_ms, part_to_ms) AS piece_to_ms
  FROM (
      SELECT query_id, from_ms, to_ms, FLOOR(from_ms / :cell_ms) * :cell_ms AS first_cell_ms
      FROM spans
      WHERE to_ms > first_cell_ms + :cell_ms OR (from_ms < :since_ms AND to_ms > :since_ms)
        OR (from_ms < :until_ms AND to_ms > :until_ms)) crossing,
    LATERAL FLATTEN(INPUT => ARRAY_GENERATE_RANGE(first_cell_ms::NUMBER(13), to_ms::NUMBER(13), :cell_ms)) f,
    (VALUES (0, :since_ms), (:since_ms, :until_ms), (:until_ms, 9999999999999))
      parts (part_from_ms, part_to_ms)
  WHERE piece_from_ms < piece_to_ms)
SELECT s.query_id, host_id, warehouse, cluster_id, is_request, rate, known, extra, cut_from_ms,
  opens AND COALESCE(piece_from_ms = cut_from_ms, TRUE) AS opens,
  COALESCE(piece_from_ms, s.from_ms) AS slice_from_ms, COALESCE(piece_to_ms, to_ms) AS slice_to_ms,
  HASH(warehouse) AS warehouse_key, FLOOR(slice_from_ms / :cell_ms) * :cell_ms + cluster_id AS lane
FROM spans s
  LEFT JOIN pieces p ON p.query_id = s.query_id AND p.cut_from_ms = s.from_ms
  LEFT JOIN hosted h ON h.query_id = s.query_id
