// Best translations that nobody has judged, first those where a verdict is likely to mend most stories.
WITH COLLECT {
  MATCH (judged:Correction:Coburst)
  WHERE [judged.stream, judged.targetStream] IN [[$source, $target], [$target, $source]]
  RETURN CASE judged.stream WHEN $source THEN [judged.source, judged.target] ELSE [judged.target, judged.source] END
} AS judged
MATCH ()-[result:TRANSLATES_TO]->()
WHERE $least <= result.score < $sure AND result.rank = 1 AND NOT result.seed
WITH judged, result, startNode(result) AS term, endNode(result) AS other
WHERE term:Coburst AND term.stream = $source AND other.stream = $target AND NOT [term.text, other.text] IN judged
WITH term, result, other, EXISTS { (term)-[:NAMES]->() } AND EXISTS { (other)-[:NAMES]->() } AS isName
WITH term, result, other, isName
ORDER BY sqrt(term.stories) * result.score * (1 - result.score) * CASE WHEN isName THEN 4 ELSE 1 END DESC, term.text
SKIP $offset LIMIT $limit
RETURN term.text AS source, term.display AS source_display, other.text AS target, other.display AS target_display,
  result.score AS score, term.stories AS stories, isName AS is_name
