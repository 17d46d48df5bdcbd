// Store phrases: each word points to the term that it is part of.
UNWIND range(0, size($source) - 1) AS i
MATCH (source:Coburst {key: $source[i]})
MATCH (target:Coburst {key: $target[i]})
CREATE (source)-[:PART_OF {
  position: $position[i], score: $score[i], translation: $via[i], targetStream: $targetStream
}]->(target)
