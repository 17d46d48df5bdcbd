// The keys of all of a stream's stories.
MATCH (story:Story:Coburst)
WHERE story.stream = $stream AND story.date IS NOT NULL
RETURN collect(story.key) AS key
