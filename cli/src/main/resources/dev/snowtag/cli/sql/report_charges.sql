-- The charges of the selected queries, and with :with_idle those of idle time, which have no query.
SELECT query_id, from_ms, charge::NUMBER(38,12) AS spent, estimate > 0 AS estimated
FROM charges
WHERE charge IS NOT NULL
  AND IFF(basis = 'idle', :with_idle, query_id IN (SELECT query_id FROM all_facts WHERE :selection))
