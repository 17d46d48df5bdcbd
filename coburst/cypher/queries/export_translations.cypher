// What was mined or accepted.
MATCH (source:Term:Coburst {stream: $source})-[result:TRANSLATES_TO]->(target:Term:Coburst {stream: $target})
WHERE result.score >= $minScore AND (NOT result.seed OR result.accepted)
RETURN collect([
  source.text, coalesce(result.preferred, target.display), result.score, result.rank, source.display,
  source.stories, target.stories, toString(result.firstFound), result.accepted,
  result.sound, result.translation, result.neighbour, result.burst, result.story, result.gloss,
  toString(result.firstSeen)
]) AS rows
