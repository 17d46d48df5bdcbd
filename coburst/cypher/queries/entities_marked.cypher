// When the entities last changed.
MATCH (table:Coburst {key: $key})
RETURN toString(table.finished) AS finished
