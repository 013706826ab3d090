-- One row for each query that started in the period. The class Fact declares the columns.
-- all_facts is the same without the period: it also has queries that only ran into it.
SELECT * FROM all_facts WHERE start_ms >= :since_ms AND start_ms < :until_ms
