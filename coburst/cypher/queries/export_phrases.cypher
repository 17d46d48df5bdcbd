// Adjacent words that decipher to one name.
MATCH (word:Term:Coburst {stream: $source})-[part:PART_OF {targetStream: $target}]->(phrase:Term:Coburst)
WHERE part.score >= $minScore
WITH phrase, part, word
ORDER BY part.position
WITH phrase, part.translation AS translation, part.score AS score, collect(word.text) AS words
RETURN collect([phrase.text, translation, score, words, phrase.display]) AS rows
