// Let queries find entities that are new, or that have come back.
UNWIND $key AS key
MATCH (entity:Coburst {key: key})
SET entity:Entity
REMOVE entity:FormerEntity
