// The story links from one stream to another, a row per day.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(target:Story:Coburst {stream: $target})
WHERE source.stream = $source AND source.date IS NOT NULL AND link.score >= $minScore
RETURN
  source.date AS day,
  collect(source.id) AS source_id, collect(target.id) AS target_id,
  collect(link.score) AS score, collect(coalesce(link.rank, 1)) AS rank,
  collect(toString(source.date)) AS source_date, collect(toString(target.date)) AS target_date,
  collect(coalesce(source.title, '')) AS source_title, collect(coalesce(target.title, '')) AS target_title
