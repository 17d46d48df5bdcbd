// An entity's 50 largest events, in order of date.
CALL () {
  MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[:NAMES]->(entity:Entity)
  RETURN entity
  UNION
  MATCH (entity:Entity {id: $term})
  WHERE $term =~ 'E[0-9a-f]+' AND entity:Coburst
  RETURN entity
}
WITH entity
ORDER BY entity.stories DESC, entity.id
LIMIT 1
MATCH (entity)<-[involves:INVOLVES]-(event:Event {routine: false})
WITH entity, involves, event
ORDER BY involves.stories DESC, event.id
LIMIT 50
RETURN event.start AS start, event.end AS end, event.title AS title, event.stories AS stories,
  event.streams AS streams, event.id AS event, entity.name AS entity
ORDER BY start, stories DESC, event
