-- The charges of the selected queries, and with :with_idle those of idle time, which have no query.
SELECT c.query_id, from_ms, charge::NUMBER(38,12) AS spent, estimate > 0 AS estimated
FROM charges c LEFT JOIN (SELECT query_id FROM all_facts WHERE :selection) s ON s.query_id = c.query_id
WHERE charge IS NOT NULL AND IFF(basis = 'idle', :with_idle, s.query_id IS NOT NULL)
