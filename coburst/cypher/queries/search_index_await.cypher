// Wait until the full-text index is built.
CALL db.awaitIndex('coburst_text', 86400)
