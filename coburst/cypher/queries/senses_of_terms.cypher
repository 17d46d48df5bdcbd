// What terms refer to in each of their bursts, and the words that refer to them, best first.
UNWIND $keys AS key
MATCH (:Coburst {key: key})<-[:OF]-(burst)-[result:ALIGNS_WITH]-(aligned)
WHERE result.sense AND aligned.stream = $target AND result.score >= $minScore
MATCH (aligned)-[:OF]->(other)
WITH key, result, other, startNode(result) AS period, startNode(result) = burst AS own
ORDER BY result.score DESC, other.text
RETURN collect([key, other.display, result.score, toString(period.start), toString(period.end), own]) AS senses
