// The entities of an event.
MATCH (:Event:Coburst {id: $event})-[involves:INVOLVES]->(entity:Entity)
RETURN entity.id AS id, entity.name AS name, entity.type AS type, involves.stories AS stories
ORDER BY stories DESC, id
