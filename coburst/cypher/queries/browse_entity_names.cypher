// The names of some entities, also of those that have been merged away.
UNWIND $keys AS key
MATCH (entity:Coburst {key: key})
RETURN collect([entity.id, entity.name]) AS names
