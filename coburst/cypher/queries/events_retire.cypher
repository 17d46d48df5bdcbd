// Keep only the ids of events that have been merged or have come apart. A survivor takes over their bursts.
UNWIND range(0, size($key) - 1) AS i
MATCH (event:Coburst {key: $key[i]})
OPTIONAL MATCH (survivor:Coburst {key: $survivor[i]})
WITH event, survivor, COLLECT { MATCH (event)<-[:REPORTS]-(story:Coburst) RETURN story.key ORDER BY story.key } AS stories
SET event:FormerEvent, event.storyKeys = stories
REMOVE event:Event, event.title, event.headlines, event.stories, event.outlets, event.routine,
  event.streamStories, event.streamOutlets
FOREACH (heir IN [each IN [survivor] WHERE each IS NOT NULL] |
  CREATE (event)-[:MERGED_INTO]->(heir)
  FOREACH (burst IN [(burst:Coburst)-[:ABOUT]->(event) | burst] | MERGE (burst)-[:ABOUT]->(heir))
)
WITH event
MATCH (event)-[old:REPORTS|ABOUT|INVOLVES|FOLLOWS]-(:Coburst)
DELETE old
