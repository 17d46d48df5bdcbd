// The longer names that a word is part of.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[part:PART_OF]->(phrase:Term)
RETURN DISTINCT phrase.display AS phrase, part.translation AS translation, part.score AS score
ORDER BY score DESC, phrase
