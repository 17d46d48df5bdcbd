// Terms of one stream that have the same translation.
MATCH (source:Term:Coburst {stream: $source})-[result:SYNONYM_OF {targetStream: $target}]->(target:Term:Coburst)
WHERE result.score >= $minScore
RETURN collect([source.text, target.text, result.score, result.translation, source.display, target.display]) AS rows
