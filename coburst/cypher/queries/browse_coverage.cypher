// How many stories a stream has on each day, and from each outlet.
MATCH (story:Story:Coburst)
WHERE story.stream = $stream AND story.date IS NOT NULL
WITH story.date AS day, story.source AS outlet, count(*) AS stories
RETURN collect([toString(day), outlet, stories]) AS counts
