// Record that the entities have changed, for those who keep them in memory.
MATCH (table:Coburst {key: $key})
SET table.finished = datetime.realtime()
