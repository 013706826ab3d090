-- query_id, charge: what each query cost within the period.
SELECT query_id, SUM(charge) AS charge FROM charges WHERE query_id IS NOT NULL GROUP BY query_id
