// Terms' counterparts in a stream, whichever way the results point, best first.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})-[result:TRANSLATES_TO|CORRESPONDS_TO]-(other)
WHERE type(result) = $type AND other.stream = $target AND result.score >= $minScore
WITH key, term, result, other
// A name that is only quoted in its own script comes after its likely translations.
ORDER BY result.accepted IS NULL, CASE other.text WHEN term.text THEN 0.5 ELSE result.score END DESC,
  CASE startNode(result) WHEN term THEN result.rank END, coalesce(result.story, 0) DESC, other.stories DESC, other.text
RETURN collect([
  key, coalesce(CASE startNode(result) WHEN term THEN result.preferred END, other.display), result.score,
  CASE WHEN result.accepted THEN 'accepted' WHEN result.seed THEN 'seed' ELSE 'mined' END
]) AS counterparts
