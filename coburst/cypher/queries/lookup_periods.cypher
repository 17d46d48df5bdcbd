// Terms' bursts, each with what the term referred to then, if that varies.
UNWIND $keys AS key
MATCH (:Coburst {key: key})<-[:OF]-(burst)
WITH key, burst, COLLECT { MATCH (burst)-[:ALIGNS_WITH {sense: true}]->()-[:OF]->(referent) RETURN referent.display } AS senses
WHERE burst.retired IS NULL OR size(senses) > 0
RETURN key, burst.start AS start, burst.end AS end, burst.stories AS stories, senses[0] AS sense
ORDER BY start
