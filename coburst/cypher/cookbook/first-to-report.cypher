// Each time a name burst in both languages, and by how many days this one led.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)<-[:OF]-(burst:Burst)-[result:ALIGNS_WITH]-(other:Burst)-[:OF]->(name:Term)
WHERE result.score >= 0.5 AND name.text <> term.text
RETURN DISTINCT burst.start AS start, name.display AS counterpart, other.start AS counterpartStart,
  duration.inDays(burst.start, other.start).days AS daysAhead
ORDER BY start, counterpartStart, counterpart
