// Store story links.
UNWIND range(0, size($source) - 1) AS i
MATCH (source:Coburst {key: $source[i]})
MATCH (target:Coburst {key: $target[i]})
CREATE (source)-[:SAME_STORY {score: $score[i], rank: $rank[i]}]->(target)
