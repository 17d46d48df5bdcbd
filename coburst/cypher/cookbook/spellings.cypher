// Every spelling of an entity, in every language. A surname gives those of each person who bears it.
CALL () {
  MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[:NAMES]->(entity:Entity)
  RETURN entity
  UNION
  MATCH (entity:Entity {id: $term})
  WHERE $term =~ 'E[0-9a-f]+' AND entity:Coburst
  RETURN entity
}
MATCH (term:Term)-[names:NAMES]->(entity)
WITH term, names, entity
ORDER BY entity.stories DESC, entity.id, term.stream, term.stories DESC, term.text
RETURN term.display AS spelling, term.stream AS stream, term.stories AS stories, entity.name AS name, entity.id AS entity,
  names.score AS score
