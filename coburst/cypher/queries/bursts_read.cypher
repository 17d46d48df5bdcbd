// A stream's stored bursts that meet the time from the first of some runs of days to the last.
MATCH (burst:Burst:Coburst)
USING INDEX burst:Coburst(stream, start)
WHERE burst.stream = $stream AND burst.start <= date($to[-1]) AND burst.end >= date($from[0])
RETURN collect(burst.key) AS key, collect(burst.text) AS text, collect(toString(burst.start)) AS start,
  collect(toString(burst.end)) AS end, collect(burst.stories) AS stories,
  collect(burst.retired IS NOT NULL) AS retired
