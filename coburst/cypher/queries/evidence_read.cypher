// The stories that stand as evidence for some terms' translations into one stream, or from it.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[mention:MENTIONED_IN]->(story:Coburst)
WHERE coalesce(mention.otherStream, $otherStream) = $otherStream
RETURN collect(key) AS term, collect(story.key) AS story, collect(coalesce(mention.printed, '')) AS printed
