// Stories as they were published.
UNWIND $keys AS key
MATCH (story:Coburst {key: key})
WITH collect(story) AS stories
RETURN
  [story IN stories | story.key] AS key,
  [story IN stories | story.digest] AS digest,
  [story IN stories | story.id] AS id,
  [story IN stories | toString(story.date)] AS date,
  [story IN stories | story.title] AS title,
  [story IN stories | story.text] AS text,
  [story IN stories | story.url] AS url,
  [story IN stories | story.source] AS source,
  [story IN stories | toString(story.time)] AS time
