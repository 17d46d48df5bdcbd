// The translations first found on a date or later.
MATCH (term:Term:Coburst {stream: $source})-[result:TRANSLATES_TO]->(other:Term {stream: $target})
WHERE result.firstFound >= date($date) AND result.score >= 0.5
RETURN term.display AS source, other.display AS target, result.score AS score, result.firstFound AS firstFound,
  result.firstSeen AS firstSeen
ORDER BY firstFound DESC, score DESC, source
LIMIT 100
