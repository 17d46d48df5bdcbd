// The keys of the stories that mention an entity.
MATCH (:Coburst {key: $key})<-[:MENTIONS]-(story)
RETURN story.stream AS stream, collect(story.key) AS keys
