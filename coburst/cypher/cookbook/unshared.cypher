// The largest bursts that nothing in the other stream matches.
MATCH (burst:Burst:Coburst {stream: $source})
WHERE burst.start IS NOT NULL AND burst.retired IS NULL
  AND NOT EXISTS { (burst)-[result:ALIGNS_WITH]-(:Burst {stream: $target}) WHERE result.score >= 0.2 }
RETURN burst.text AS term, burst.start AS start, burst.end AS end, burst.stories AS stories
ORDER BY stories DESC, term
LIMIT 50
