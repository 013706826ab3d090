-- What each warehouse was billed for compute in each hour. A source that knows gives its own.
SELECT NULL::VARCHAR AS warehouse, NULL::NUMBER(13) AS hour_ms, NULL::FLOAT AS billed WHERE FALSE
