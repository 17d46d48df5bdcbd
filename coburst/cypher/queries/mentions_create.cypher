// Join stories to their entities, which are given as places in $keys so that each is looked up once.
UNWIND range(0, size($keys) - 1) AS place
OPTIONAL MATCH (entity:Coburst {key: $keys[place]})
WITH entity
ORDER BY place
WITH collect([entity]) AS entities
UNWIND range(0, size($story) - 1) AS i
MATCH (story:Coburst {key: $story[i]})
UNWIND $places[i] AS place
WITH story, entities[place][0] AS entity
WHERE entity IS NOT NULL
CREATE (story)-[:MENTIONS]->(entity)
