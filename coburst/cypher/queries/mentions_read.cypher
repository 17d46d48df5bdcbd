// The stories that stand as evidence for a stream's terms.
MATCH (term:Term:Coburst {stream: $stream})-[:MENTIONED_IN]->(story:Coburst)
RETURN collect(term.key) AS term, collect(story.key) AS story
