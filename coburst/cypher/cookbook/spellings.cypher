// Every spelling of an entity, in every language.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[results:TRANSLATES_TO*0..2]-(spelling:Term)
WHERE all(result IN results WHERE result.score >= 0.7 AND result.rank = 1)
RETURN DISTINCT spelling.display AS spelling, spelling.stream AS stream, spelling.stories AS stories
ORDER BY stream, stories DESC, spelling
