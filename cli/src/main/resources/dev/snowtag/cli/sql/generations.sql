-- How many times Gen1's rate a warehouse had, and when. A source that knows gives its own.
SELECT NULL::VARCHAR AS warehouse, NULL::NUMBER(14) AS valid_from_ms,
  NULL::NUMBER(14) AS valid_until_ms, NULL::FLOAT AS factor
WHERE FALSE
