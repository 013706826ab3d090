-- The rows of history whose tags other statements inherit.
SELECT * FROM history
WHERE "tag:snowtag" IS NOT NULL AND query_id IN (SELECT parent_id FROM parents)
