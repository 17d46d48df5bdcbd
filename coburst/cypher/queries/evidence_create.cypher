// Store evidence.
UNWIND range(0, size($term) - 1) AS i
MATCH (term:Coburst {key: $term[i]})
MATCH (story:Coburst {key: $story[i]})
CREATE (term)-[:MENTIONED_IN]->(story)
