-- The facts that the command is about.
SELECT * FROM facts WHERE :selection
