// A stream's bursts, with their terms.
MATCH (burst:Burst:Coburst)-[:OF]->(term)
WHERE burst.stream = $stream AND burst.start IS NOT NULL AND burst.retired IS NULL
RETURN collect(burst.key) AS key, collect(term.key) AS term, collect(term.display) AS display,
  collect(toString(burst.start)) AS start, collect(toString(burst.end)) AS end, collect(burst.stories) AS stories
