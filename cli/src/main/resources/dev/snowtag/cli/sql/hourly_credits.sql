-- What each query on an adaptive warehouse cost in each hour. A source that knows gives its own.
SELECT NULL::VARCHAR AS query_id, NULL::NUMBER(13) AS hour_ms, NULL::FLOAT AS metered WHERE FALSE
