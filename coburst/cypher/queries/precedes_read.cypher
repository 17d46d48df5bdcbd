// The bigram edges that start at some bursts.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[edge:PRECEDES]->(second:Coburst)
RETURN collect(key) AS first, collect(second.key) AS second, collect(edge.count) AS weight
