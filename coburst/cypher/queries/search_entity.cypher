// The stories that mention an entity, under any spelling.
MATCH (:Entity:Coburst {id: $entity})<-[:MENTIONS]-(story)
WHERE story:Story AND ($stream IS NULL OR story.stream = $stream) AND ($outlet IS NULL OR story.source = $outlet)
  AND ($since IS NULL OR story.date >= date($since)) AND ($until IS NULL OR story.date <= date($until))
RETURN story
