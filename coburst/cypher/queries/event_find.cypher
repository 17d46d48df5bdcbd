// The event that an id stands for now: its own, or the one that it was merged into.
MATCH (given:Coburst {key: $key})
RETURN head([(given)-[:MERGED_INTO]->(next) | next.key]) AS next, given.id AS id, given:Event AS isCurrent
