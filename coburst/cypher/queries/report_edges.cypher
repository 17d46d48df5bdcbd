// The neighbours of some terms' bursts.
UNWIND $keys AS key
MATCH (:Coburst {key: key})<-[:OF]-(first)-[edge:CO_OCCURS]-(second:Coburst)
RETURN collect(first.key) AS first, collect(second.key) AS second, collect(edge.weight) AS weight
