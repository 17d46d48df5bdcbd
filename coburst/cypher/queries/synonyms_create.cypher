// Store synonyms: each points to the commonest term with the same translation.
UNWIND range(0, size($source) - 1) AS i
MATCH (source:Coburst {key: $source[i]})
MATCH (target:Coburst {key: $target[i]})
CREATE (source)-[:SYNONYM_OF {score: $score[i], translation: $via[i], targetStream: $targetStream}]->(target)
