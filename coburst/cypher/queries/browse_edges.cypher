// The neighbours of some bursts.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[edge:CO_OCCURS]-(near)
RETURN collect(key) AS first, collect(near.key) AS second, collect(edge.weight) AS weight
