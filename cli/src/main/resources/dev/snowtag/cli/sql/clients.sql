-- The client of each session, such as JDBC 3.24.2, and the program that it named. A source that
-- knows gives its own.
SELECT NULL::NUMBER(19) AS client_session, NULL::VARCHAR AS client, NULL::VARCHAR AS application
WHERE FALSE
