// The words of both stories of each likely link, a row per day.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(target:Story:Coburst {stream: $target})
WHERE source.stream = $source AND source.date IS NOT NULL AND link.score >= $minScore
RETURN
  source.date AS day,
  collect(coalesce(source.title, '') + '\n' + coalesce(source.text, '')) AS source,
  collect(coalesce(target.title, '') + '\n' + coalesce(target.text, '')) AS target
