-- trail_id, site: for each trail of frames that an app's queries came from, the innermost frame
-- that is not a shared SQL helper. A helper is a frame that different outer frames reach with
-- different shapes of SQL, anywhere in the period.
WITH trails AS (
  -- Shapes are dear, so four texts stand for all those of a trail.
  SELECT :trail_id AS trail_id, ANY_VALUE(h."own:app") AS trail_app,
    ANY_VALUE(h."own:path") AS whole_path, ANY_VALUE(h."own:via") AS near_callers,
    ANY_VALUE(h."own:caller") AS method, ANY_VALUE(h."own:line") AS method_line,
    MIN(query_text) AS text_1, MAX(query_text) AS text_2,
    MIN_BY(query_text, OCTET_LENGTH(query_text)) AS text_3,
    MAX_BY(query_text, OCTET_LENGTH(query_text)) AS text_4
  FROM history h
  WHERE "tag:snowtag" IS NOT NULL AND h."own:caller" IS NOT NULL
    AND start_ms >= :since_ms AND start_ms < :until_ms
  GROUP BY 1),
shapes AS (
  SELECT trail_id, MIN(shape) AS low_shape, MAX(shape) AS high_shape
  FROM (
    SELECT trail_id, SHAPE_OF(sample_text) AS shape
    FROM (
      SELECT DISTINCT trail_id, DECODE(n, 1, text_1, 2, text_2, 3, text_3, text_4) AS sample_text
      FROM trails CROSS JOIN (VALUES (1), (2), (3), (4)) numbers (n)) samples) shaped
  GROUP BY trail_id),
written AS (
  -- The frames, outermost first. Where the path does not end in the caller, via stands in.
  SELECT trail_id, trail_app, method || COALESCE(':' || method_line, '') AS innermost,
    REGEXP_SUBSTR(whole_path, '[^ ]*$') AS last_frame,
    COALESCE(last_frame <> '' AND ENDSWITH('.' || innermost, '.' || LTRIM(last_frame, '.')), FALSE)
      AS has_path,
    IFF(has_path, REPLACE(whole_path, ' >> ', ' > '),
      COALESCE(REGEXP_REPLACE(near_callers, '^(.*) < (.*)$', '\\2 > \\1') || ' > ', '') || innermost)
      AS frames
  FROM trails),
pieces AS (
  SELECT trail_id, trail_app, innermost, has_path, f.index AS depth, f.value::VARCHAR AS piece,
    depth = MAX(f.index) OVER (PARTITION BY trail_id) AS is_last,
    LEFT(frames, ZEROIFNULL(SUM(LENGTH(f.value::VARCHAR) + 3) OVER (PARTITION BY trail_id ORDER BY f.index
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING))) AS outer_frames,
    -- A frame that starts with its class has the package of the frame before.
    IFF(RLIKE(piece, '[A-Z].*'), NULL,
      COALESCE(REGEXP_SUBSTR(piece, '^([^.A-Z][^.]*\\.)+'), '')) AS own_package
  FROM written, LATERAL FLATTEN(INPUT => SPLIT(frames, ' > ')) f),
frames AS (
  SELECT trail_id, trail_app, depth, outer_frames, piece = '…' AS is_gap,
    CASE WHEN is_last THEN innermost
      WHEN own_package IS NOT NULL OR NOT has_path THEN LTRIM(piece, '.')
      ELSE COALESCE(LAST_VALUE(own_package) IGNORE NULLS OVER (PARTITION BY trail_id ORDER BY depth
        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW), '') || piece END AS frame
  FROM pieces),
judged AS (
  SELECT trail_id, depth, frame,
    COALESCE(
      MIN(outer_frames) OVER (PARTITION BY trail_app, frame)
        <> MAX(outer_frames) OVER (PARTITION BY trail_app, frame)
      AND MIN(low_shape) OVER (PARTITION BY trail_app, frame)
        <> MAX(high_shape) OVER (PARTITION BY trail_app, frame), FALSE) AS is_helper
  FROM frames JOIN shapes USING (trail_id)
  WHERE NOT is_gap)
-- Where every frame is a helper, the outermost is the nearest to the truth.
SELECT trail_id, MAX_BY(frame, IFF(is_helper, -depth - 1, depth)) AS site
FROM judged GROUP BY trail_id
