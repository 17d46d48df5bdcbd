// A name's counterparts in other languages, with each clue's strength.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[result:TRANSLATES_TO]-(other:Term)
WHERE other.text <> term.text
RETURN other.display AS counterpart, other.stream AS stream, result.score AS score, result.seed AS seed,
  result.sound AS sound, result.translation AS translation, result.neighbour AS neighbour,
  result.burst AS burst, result.story AS story, result.gloss AS gloss
ORDER BY score DESC, other.stories DESC, counterpart
