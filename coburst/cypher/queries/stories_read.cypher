// A stream's stories as token ids, a row per day.
MATCH (story:Story:Coburst)
WHERE story.stream = $stream AND story.date IS NOT NULL
WITH story.date AS day, collect(story) AS stories
RETURN
  [story IN stories | toString(day)] AS date,
  [story IN stories | story.key] AS key,
  [story IN stories | story.digest] AS digest,
  [story IN stories | story.cutVersion] AS cut_version,
  [story IN stories | story.tokens] AS tokens
