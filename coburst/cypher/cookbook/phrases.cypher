// The longer names that a word is part of.
MATCH (:Term:Coburst {text: $term})-[part:PART_OF]->(phrase:Term)
RETURN DISTINCT phrase.display AS phrase, part.translation AS translation, part.score AS score
ORDER BY score DESC, phrase
