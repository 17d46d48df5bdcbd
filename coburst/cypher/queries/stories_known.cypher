// Those of these stories that are stored, without their words.
UNWIND $keys AS key
MATCH (story:Coburst {key: key})
RETURN collect(key) AS key, collect(toString(story.date)) AS date, collect(story.digest) AS digest,
  collect(story.cutVersion) AS cut_version, collect(size(story.tokens) / 4) AS size, collect(story.time IS NOT NULL) AS timed
