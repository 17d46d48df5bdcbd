// What a word referred to on a date.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)<-[:OF]-(burst:Burst)-[result:ALIGNS_WITH]-(:Burst)-[:OF]->(other:Term)
WHERE burst.start <= date($date) <= burst.end AND result.score >= 0.5
WITH burst, other, max(result.score) AS score, max(result.sense AND startNode(result) = burst) AS sense
RETURN other.display AS meaning, sense, score, burst.start AS start, burst.end AS end
ORDER BY sense DESC, score DESC, meaning
