// The commonest terms whose best translation is in doubt: those most worth reviewing.
MATCH (term:Term:Coburst {stream: $source})-[result:TRANSLATES_TO {rank: 1}]->(other:Term {stream: $target})
WHERE 0.3 <= result.score < 0.9
RETURN term.display AS source, other.display AS target, result.score AS score, term.stories AS stories
ORDER BY stories DESC, source
LIMIT 50
