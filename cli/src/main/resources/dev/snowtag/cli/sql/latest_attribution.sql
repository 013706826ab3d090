-- The end of the latest attributed query. A source whose history is cut to the period gives its own.
SELECT MAX(end_ms) AS newest_ms FROM history WHERE credits_attributed_compute IS NOT NULL
