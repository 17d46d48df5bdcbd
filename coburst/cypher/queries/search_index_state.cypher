// Whether the full-text index is there, and how far it is built.
SHOW FULLTEXT INDEXES YIELD name, state
WHERE name = 'coburst_text'
RETURN state
