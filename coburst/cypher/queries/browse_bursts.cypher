// A stream's largest bursts, each with the translation that the news bears out best.
MATCH (burst:Burst:Coburst {stream: $stream})
WHERE burst.start IS NOT NULL AND burst.retired IS NULL
  AND ($since IS NULL OR burst.start >= date($since))
  AND ($until IS NULL OR burst.start <= date($until))
WITH burst
ORDER BY burst.stories DESC, burst.text, burst.start
SKIP $offset LIMIT $limit
RETURN burst.text AS text, head([(burst)-[:OF]->(term) | term.display]) AS display,
  toString(burst.start) AS start, toString(burst.end) AS end, burst.stories AS stories,
  head(COLLECT {
    MATCH (burst)-[:OF]->(term)-[result:TRANSLATES_TO]-(other:Term {stream: $other})
    WHERE result.score >= $minScore AND other.text <> term.text
    RETURN other {
      .text, .display, score: result.score, story: result.story,
      origin: CASE WHEN result.accepted THEN 'accepted' WHEN result.seed THEN 'seed' ELSE 'mined' END
    }
    ORDER BY result.accepted IS NULL, result.score * (0.05 + coalesce(result.story, 0)) DESC, other.stories DESC
  }) AS translation
