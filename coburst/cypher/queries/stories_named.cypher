// The stories of some runs of days that have one of some ids, or an id of a pattern.
UNWIND range(0, size($from) - 1) AS i
MATCH (story:Story:Coburst)
USING INDEX story:Coburst(stream, date)
WHERE story.stream = $stream AND date($from[i]) <= story.date <= date($to[i])
  AND (story.id IN $ids OR story.id =~ $pattern)
RETURN collect(story.key) AS key
