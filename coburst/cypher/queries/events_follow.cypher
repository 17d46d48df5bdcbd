// Let events follow others, or none.
UNWIND range(0, size($key) - 1) AS i
MATCH (event:Coburst {key: $key[i]})
FOREACH (old IN [(event)-[follows:FOLLOWS]->(:Coburst) | follows] | DELETE old)
WITH event, i
MATCH (earlier:Event:Coburst {key: $follows[i]})
CREATE (event)-[:FOLLOWS]->(earlier)
