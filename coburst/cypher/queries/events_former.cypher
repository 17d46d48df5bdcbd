// The former events that meet some days, with the stories that each last had.
MATCH (event:FormerEvent:Coburst)
WHERE event.start <= date($last) AND event.end >= date($first)
RETURN collect(event.id) AS id, collect(event.storyKeys) AS story
