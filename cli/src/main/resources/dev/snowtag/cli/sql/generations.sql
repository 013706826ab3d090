-- How many times Gen1's rate each warehouse has. A source that knows gives its own.
SELECT NULL::VARCHAR AS warehouse, NULL::FLOAT AS factor WHERE FALSE
