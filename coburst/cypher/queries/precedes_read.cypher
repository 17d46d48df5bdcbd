// A stream's bigram edges.
MATCH (first:Burst:Coburst)-[edge:PRECEDES]->(second:Coburst)
WHERE first.stream = $stream AND first.start IS NOT NULL
RETURN collect(first.key) AS first, collect(second.key) AS second, collect(edge.count) AS weight
