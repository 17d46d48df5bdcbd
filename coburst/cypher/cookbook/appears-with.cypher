// The 20 people and bodies that appear most with an entity, in each stream.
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
MATCH (entity)<-[:MENTIONS]-(story)
WITH entity, story, story.stream AS stream
MATCH (story)-[:MENTIONS]->(other)
WITH entity, stream, other, count(*) AS stories
WHERE other <> entity AND other:Entity AND other.type IN ['person', 'organisation']
WITH stream, other, stories
// A news agency appears with everyone, so the share of its own stories counts too.
ORDER BY 1.0 * stories * stories / other.stories DESC, other.id
WITH stream, collect({other: other, stories: stories})[..20] AS best
UNWIND range(0, size(best) - 1) AS place
RETURN stream, best[place].other.name AS name, best[place].other.type AS type, best[place].stories AS stories,
  best[place].other.id AS id
ORDER BY place, stream
