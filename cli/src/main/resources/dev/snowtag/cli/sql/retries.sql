-- query_id: the failed statements that their run later sent again, word for word, with success.
WITH failures AS (
  SELECT query_id, end_ms, query_text, values_hash, h."own:run" AS attempt_run,
    IFF(h."own:run" IS NULL, session_id, NULL) AS attempt_session
  FROM history h WHERE :status = 'failed' AND query_text <> '<redacted>'),
successes AS (
  SELECT query_text, values_hash, h."own:run" AS attempt_run,
    IFF(h."own:run" IS NULL, session_id, NULL) AS attempt_session, MAX(start_ms) AS last_ms
  FROM history h
  WHERE query_text IN (SELECT query_text FROM failures) AND :status = 'ok' AND start_ms < :until_ms
  GROUP BY 1, 2, 3, 4)
SELECT f.query_id
FROM failures f JOIN successes s ON s.query_text = f.query_text
  AND s.values_hash IS NOT DISTINCT FROM f.values_hash
  AND s.attempt_run IS NOT DISTINCT FROM f.attempt_run
  AND s.attempt_session IS NOT DISTINCT FROM f.attempt_session
WHERE s.last_ms >= f.end_ms
