// What the calendar counts of those of these stories that are stored.
UNWIND $keys AS key
MATCH (story:Coburst {key: key})
RETURN collect(key) AS key, collect(toString(story.date)) AS date, collect(story.digest) AS digest,
  collect(story.cutVersion) AS cut_version, collect(size(story.tokens) / 4) AS size
