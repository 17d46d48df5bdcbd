// What was bursting on a date, with its translation.
MATCH (burst:Burst:Coburst {stream: $stream})
WHERE burst.start <= date($date) <= burst.end AND burst.retired IS NULL
WITH burst
ORDER BY burst.stories DESC, burst.text
LIMIT 50
MATCH (burst)-[:OF]->(term:Term)
RETURN term.display AS term, burst.start AS start, burst.end AS end, burst.stories AS stories,
  head(COLLECT {
    MATCH (term)-[result:TRANSLATES_TO]-(other:Term)
    WHERE result.score >= 0.5
    RETURN other.display
    ORDER BY result.score DESC, result.rank, other.stories DESC
  }) AS translation
ORDER BY stories DESC, term
