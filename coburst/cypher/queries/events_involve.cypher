// Join events afresh to their entities: up to ten, each in two of its stories and in a quarter of them.
UNWIND $key AS key
MATCH (event:Coburst {key: key})
FOREACH (old IN [(event)-[involves:INVOLVES]->(:Coburst) | involves] | DELETE old)
WITH event
CALL (event) {
  MATCH (event)<-[report:REPORTS WHERE report.reprint IS NULL]-(story)-[:MENTIONS]->(entity)
  WITH entity, count(*) AS stories
  WHERE stories >= 2 AND 4 * stories >= event.stories AND entity:Coburst
  WITH entity, stories
  ORDER BY stories DESC, entity.id
  LIMIT 10
  CREATE (event)-[:INVOLVES {stories: stories}]->(entity)
}
