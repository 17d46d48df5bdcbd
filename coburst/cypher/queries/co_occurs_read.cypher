// The co-occurrence edges that start at some bursts.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[edge:CO_OCCURS]->(second:Coburst)
RETURN collect(key) AS first, collect(second.key) AS second, collect(edge.weight) AS weight
