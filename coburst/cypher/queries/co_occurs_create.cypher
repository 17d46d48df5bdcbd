// Store co-occurrence edges. Their ends are places in $keys, so that each burst is looked up once.
UNWIND range(0, size($keys) - 1) AS place
MATCH (burst:Coburst {key: $keys[place]})
WITH burst
ORDER BY place
WITH collect(burst) AS bursts
UNWIND range(0, size($first) - 1) AS i
WITH bursts[$first[i]] AS first, bursts[$second[i]] AS second, i
CREATE (first)-[:CO_OCCURS {weight: $weight[i]}]->(second)
