// For each day, the target stream's stories that are at most $days away: those that linking compares.
UNWIND $dates AS text
WITH text, date(text) AS day
MATCH (story:Story:Coburst)
USING INDEX story:Story(stream, date)
WHERE story.stream = $stream
  AND day - duration({days: $days}) <= story.date <= day + duration({days: $days})
RETURN text AS date, collect(story.key) AS keys
