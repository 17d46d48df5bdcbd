// The likely translations that were mined or accepted between two streams, in either direction.
MATCH (source:Term:Coburst {stream: $source})-[translation:TRANSLATES_TO]-(target:Term:Coburst {stream: $target})
WHERE translation.score >= $minScore AND (translation.accepted OR NOT coalesce(translation.seed, false))
RETURN collect(source.text) AS source, collect(target.text) AS target
