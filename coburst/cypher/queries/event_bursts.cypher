// The bursts that are about an event.
MATCH (:Event:Coburst {id: $event})<-[:ABOUT]-(burst:Burst)-[:OF]->(term:Term)
RETURN burst.stream AS stream, term.display AS term, burst.text AS text, burst.start AS start, burst.end AS end,
  burst.stories AS stories
ORDER BY stories DESC, stream, term, start
