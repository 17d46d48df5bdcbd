// The largest events of one stream of which the other shows no trace.
MATCH (event:Event:Coburst {routine: false})
WHERE $source IN event.streams AND NOT $target IN event.streams
WITH event
ORDER BY event.stories DESC, event.id
LIMIT 250
WITH event
WHERE NOT EXISTS { (event)<-[:REPORTS]-()-[link:SAME_STORY]-(:Story {stream: $target}) WHERE link.score >= 0.3 }
  AND NOT EXISTS { (event)-[:FOLLOWS]-(near) WHERE $target IN near.streams }
  // A person, body or storm that is seldom in the news, and that the other stream named in those days, is a trace.
  AND NOT EXISTS {
    MATCH (event)-[involves:INVOLVES]->(entity)
    WHERE entity.type <> 'place' AND entity.stories < 1000 AND 2 * involves.stories >= event.stories
    WITH event, entity
    MATCH (entity)<-[:MENTIONS]-(story:Story {stream: $target})
    WHERE event.start - duration('P1D') <= story.date <= event.end + duration('P2D')
  }
  // Nor is anything left out on days for which the other stream has no stories.
  AND EXISTS { (story:Story:Coburst {stream: $target}) WHERE event.start <= story.date <= event.end }
RETURN event.title AS title, event.start AS start, event.end AS end, event.stories AS stories, event.outlets AS outlets,
  COLLECT { MATCH (event)-[involves:INVOLVES]->(entity) RETURN entity.name ORDER BY involves.stories DESC, entity.id LIMIT 3 } AS entities,
  event.id AS event
ORDER BY stories DESC, event
LIMIT 50
