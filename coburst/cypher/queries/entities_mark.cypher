// Record a digest of the entities, for those who keep them in memory.
MATCH (table:Coburst {key: $key})
SET table.digest = $digest
