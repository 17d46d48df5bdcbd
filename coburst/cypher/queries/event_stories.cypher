// The stories of an event, oldest first.
MATCH (:Event:Coburst {id: $event})<-[:REPORTS]-(story:Story)
WITH story
ORDER BY datetime({date: story.date, time: coalesce(story.time, localtime('23:59:59.999'))}).epochMillis, story.id
RETURN story
