// A stream's co-occurrence edges.
MATCH (first:Burst:Coburst)-[edge:CO_OCCURS]->(second:Coburst)
WHERE first.stream = $stream AND first.start IS NOT NULL
RETURN collect(first.key) AS first, collect(second.key) AS second, collect(edge.weight) AS weight
