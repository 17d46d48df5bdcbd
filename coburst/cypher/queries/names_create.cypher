// Join terms to the entities that they name.
UNWIND range(0, size($term) - 1) AS i
MATCH (term:Coburst {key: $term[i]})
MATCH (entity:Coburst {key: $entity[i]})
CREATE (term)-[:NAMES {score: $score[i]}]->(entity)
