// Keep only the ids of entities that have been merged, or that no story shows any more.
UNWIND $key AS key
MATCH (entity:Coburst {key: key})
SET entity:FormerEntity
REMOVE entity:Entity
