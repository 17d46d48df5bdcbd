// Store evidence, for a term's translations into one stream or from it.
UNWIND range(0, size($term) - 1) AS i
MATCH (term:Coburst {key: $term[i]})
MATCH (story:Coburst {key: $story[i]})
CREATE (term)-[:MENTIONED_IN {printed: $printed[i], otherStream: $otherStream}]->(story)
