// Store new bursts.
UNWIND range(0, size($key) - 1) AS i
MATCH (term:Coburst {key: $term[i]})
CREATE (:Burst:Coburst {
  key: $key[i], stream: $stream, text: $text[i], start: date($start[i]), end: date($end[i]), stories: $stories[i]
})-[:OF]->(term)
