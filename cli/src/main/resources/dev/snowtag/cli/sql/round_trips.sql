-- History's times leave the network out. A run's shortest pause within a session shows it, unless
-- that is so long that the job must have been at work.
SELECT run_id, ZEROIFNULL(MIN(IFF(pause_ms BETWEEN 0 AND 150 AND is_outermost, pause_ms, NULL))) AS trip_ms
FROM turns GROUP BY run_id
