// The stories that hold a phrase. The index gives those with all its words, and the pattern checks their order.
CALL db.index.fulltext.queryNodes('coburst_text', $words) YIELD node AS story
WHERE story:Story AND ($stream IS NULL OR story.stream = $stream) AND ($outlet IS NULL OR story.source = $outlet)
  AND ($since IS NULL OR story.date >= date($since)) AND ($until IS NULL OR story.date <= date($until))
  AND ($pattern IS NULL OR story.title =~ $pattern OR story.text =~ $pattern)
RETURN story
