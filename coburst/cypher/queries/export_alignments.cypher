// Aligned bursts, or only those that give a word's senses.
MATCH (source:Burst:Coburst {stream: $source})-[result:ALIGNS_WITH]->(target:Burst:Coburst {stream: $target})
WHERE result.score >= $minScore AND (result.sense OR NOT $senses)
MATCH (source)-[:OF]->(sourceTerm:Term), (target)-[:OF]->(targetTerm:Term)
RETURN collect([
  source.text, targetTerm.display, result.score, result.rank, sourceTerm.display,
  toString(source.start), toString(source.end), toString(target.start), toString(target.end), result.seed,
  result.sound, result.translation, result.neighbour, result.burst, result.story, result.gloss
]) AS rows
