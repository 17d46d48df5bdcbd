// The largest events of one stream of which the other shows no trace.
MATCH (event:Event:Coburst {routine: false})
WHERE $source IN event.streams AND NOT $target IN event.streams
WITH event
ORDER BY event.stories DESC, event.id
LIMIT 400
WITH event
WHERE NOT EXISTS { (event)<-[:REPORTS]-()-[link:SAME_STORY]-(:Story {stream: $target}) WHERE link.score >= 0.3 }
  AND NOT EXISTS { (event)-[:FOLLOWS]-(near) WHERE $target IN near.streams }
RETURN event.title AS title, event.start AS start, event.end AS end, event.stories AS stories, event.outlets AS outlets,
  COLLECT { MATCH (event)-[involves:INVOLVES]->(entity) RETURN entity.name ORDER BY involves.stories DESC, entity.id LIMIT 3 } AS entities,
  event.id AS event
ORDER BY stories DESC, event
LIMIT 50
