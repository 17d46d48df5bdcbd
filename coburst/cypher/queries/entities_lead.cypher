// Let ids lead to other survivors, or to none.
UNWIND range(0, size($key) - 1) AS i
MATCH (entity:Coburst {key: $key[i]})
OPTIONAL MATCH (entity)-[old:MERGED_INTO]->(:Coburst)
DELETE old
WITH DISTINCT entity, i
MATCH (survivor:Coburst {key: $survivor[i]})
CREATE (entity)-[:MERGED_INTO]->(survivor)
