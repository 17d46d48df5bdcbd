// A term's translations, with their clues.
MATCH (term:Term:Coburst {stream: $stream, text: $text} WHERE term.display IS NOT NULL)-[result:TRANSLATES_TO]-(other)
RETURN other.display AS translation, other.stream AS stream, result.score AS score, properties(result) AS clues
ORDER BY score DESC
