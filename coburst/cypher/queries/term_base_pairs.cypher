// The pairs of the translations export, with the target's own text and the user's form of it.
MATCH (source:Term:Coburst {stream: $source})-[result:TRANSLATES_TO]->(target:Term:Coburst {stream: $target})
WHERE result.score >= $minScore AND (NOT result.seed OR result.accepted)
RETURN collect(source.text) AS source, collect(coalesce(result.preferred, target.display)) AS target,
  collect(target.text) AS target_text, collect(target.display) AS target_display
