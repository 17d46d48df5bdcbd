// The translations from one stream into another.
MATCH ()-[result:TRANSLATES_TO]->()
WHERE result.score >= $minScore
WITH result, startNode(result) AS term, endNode(result) AS other,
  CASE WHEN result.accepted THEN 'accepted' WHEN result.seed THEN 'seed' ELSE 'mined' END AS origin
WHERE origin IN $origins AND term:Coburst AND term.stream = $source AND other.stream = $target
WITH term, result, other, origin
ORDER BY
  CASE $order WHEN 'score' THEN round(result.score, 2) WHEN 'newest' THEN coalesce(toString(result.firstSeen), '') END DESC,
  term.stories DESC, term.text, result.rank
SKIP $offset LIMIT $limit
RETURN term.text AS source, term.display AS source_display,
  other.text AS target, coalesce(result.preferred, other.display) AS target_display,
  result.score AS score, origin, result.story AS story, term.stories AS stories, toString(result.firstSeen) AS first_seen
