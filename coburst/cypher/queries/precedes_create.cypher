// Store bigram edges.
UNWIND range(0, size($first) - 1) AS i
MATCH (first:Coburst {key: $first[i]})
MATCH (second:Coburst {key: $second[i]})
CREATE (first)-[:PRECEDES {count: $weight[i]}]->(second)
