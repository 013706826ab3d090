-- The queries that spilled much, or read nearly all of a large table.
SELECT s.*, h.query_text, h.query_type AS typed_as, ZEROIFNULL(h.compilation_time) AS compiling_ms,
  ZEROIFNULL(h.bytes_spilled_to_local_storage) AS local_bytes,
  ZEROIFNULL(h.bytes_spilled_to_remote_storage) AS remote_bytes,
  h.partitions_scanned AS scanned, h.partitions_total AS there,
  -- Query acceleration writes a little to remote storage anyway.
  local_bytes >= 1000000000 OR remote_bytes >= 100000000 AS spills,
  there >= 100 AND scanned >= 0.9 * there AS scans_all
FROM history h JOIN sent s ON s.id = HASH(h.query_id)
WHERE spills OR scans_all
