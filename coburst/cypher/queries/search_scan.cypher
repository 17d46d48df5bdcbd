// The stories that hold a phrase for which the index has no word.
MATCH (story:Story)
WHERE story:Coburst AND ($stream IS NULL OR story.stream = $stream) AND ($outlet IS NULL OR story.source = $outlet)
  AND ($since IS NULL OR story.date >= date($since)) AND ($until IS NULL OR story.date <= date($until))
  AND (story.title =~ $pattern OR story.text =~ $pattern)
RETURN story
