// The dictionary induced from one stream to another.
MATCH (source:Term:Coburst {stream: $source})-[entry:CORRESPONDS_TO]->(target:Term:Coburst {stream: $target})
WHERE entry.score >= $minScore
RETURN
  collect(source.text) AS source, collect(target.text) AS target,
  collect(entry.score) AS score, collect(entry.rank) AS rank, collect(entry.status) AS status,
  collect(entry.name) AS name, collect(entry.stories) AS stories,
  collect(source.display) AS source_display, collect(target.display) AS target_display
