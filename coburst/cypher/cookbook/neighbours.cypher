// From a name to its counterparts, and what burst with them in the other language.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[result:TRANSLATES_TO]-(other:Term)
WHERE result.score >= 0.5 AND other.text <> term.text
WITH DISTINCT other
MATCH (other)<-[:OF]-(:Burst)-[edge:CO_OCCURS]-(:Burst)-[:OF]->(neighbour:Term)
RETURN other.display AS counterpart, neighbour.display AS neighbour, sum(edge.weight) AS stories
ORDER BY stories DESC, neighbour
LIMIT 25
