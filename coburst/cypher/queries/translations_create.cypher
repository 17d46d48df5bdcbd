// Store translations, with each clue's value.
UNWIND range(0, size($source) - 1) AS i
MATCH (source:Coburst {key: $source[i]})
MATCH (target:Coburst {key: $target[i]})
CREATE (source)-[:TRANSLATES_TO {
  score: $score[i], rank: $rank[i], seed: $seed[i], accepted: $accepted[i], preferred: $preferred[i],
  firstFound: date($first_found[i]), firstSeen: date($first_seen[i]),
  sound: $sound[i], translation: $translation[i], neighbour: $neighbour[i], burst: $burst[i],
  story: $story[i], gloss: $gloss[i]
}]->(target)
