// The stories of some runs of days as token ids, a row per day.
UNWIND range(0, size($from) - 1) AS i
MATCH (story:Story:Coburst)
USING INDEX story:Coburst(stream, date)
WHERE story.stream = $stream AND date($from[i]) <= story.date <= date($to[i])
WITH story.date AS day, collect(story) AS stories
RETURN
  [story IN stories | toString(day)] AS date,
  [story IN stories | story.key] AS key,
  [story IN stories | story.id] AS id,
  [story IN stories | story.digest] AS digest,
  [story IN stories | story.tokens] AS tokens
