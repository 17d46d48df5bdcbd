// The glossary: what was mined or accepted, with both terms and the clues.
MATCH (source:Term:Coburst {stream: $source})-[result:TRANSLATES_TO]->(target:Term:Coburst {stream: $target})
WHERE result.score >= $minScore AND (NOT result.seed OR result.accepted)
WITH source, result, target
ORDER BY result.accepted IS NULL, round(result.score, 2) DESC, source.stories DESC, source.text, result.rank
RETURN collect([
  [source.key, source.stream, source.text, source.display, source.stories],
  [target.key, target.stream, target.text, coalesce(result.preferred, target.display), target.stories],
  result.score, result.accepted IS NOT NULL, toString(result.firstSeen), toString(result.firstFound),
  [clue IN $clues | result[clue]]
]) AS pairs
