-- The runs whose ID contains :part, with one that is exactly :wanted first, and then the latest.
SELECT found, MIN(start_ms) AS first_ms
FROM (SELECT IFF(own_run = :wanted, own_run, run) AS found, app, start_ms FROM selected) named
-- The run of `snowtag doctor` is nobody's latest.
WHERE CONTAINS(found, :part) AND (:part <> '' OR app IS DISTINCT FROM 'snowtag')
GROUP BY found
ORDER BY IFF(found = :wanted, 0, 1), MIN(start_ms) DESC
LIMIT 5
