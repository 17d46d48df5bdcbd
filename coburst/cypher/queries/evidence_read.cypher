// The stories that stand as evidence for some terms.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[:MENTIONED_IN]->(story:Coburst)
RETURN collect(key) AS term, collect(story.key) AS story
