// Store induced dictionary entries.
UNWIND range(0, size($source) - 1) AS i
MATCH (source:Coburst {key: $source[i]})
MATCH (target:Coburst {key: $target[i]})
CREATE (source)-[:CORRESPONDS_TO {
  score: $score[i], rank: $rank[i], status: $status[i], name: $name[i], stories: $stories[i]
}]->(target)
