// Join stories and bursts to events.
UNWIND range(0, size($key) - 1) AS i
MATCH (event:Coburst {key: $key[i]})
CALL (event, i) {
  UNWIND $come[i] AS key
  MATCH (story:Coburst {key: key})
  CREATE (story)-[:REPORTS {reprint: CASE WHEN key IN $reprints[i] THEN true END}]->(event)
}
UNWIND $bursts[i] AS key
MATCH (burst:Coburst {key: key})
CREATE (burst)-[:ABOUT]->(event)
