// A stream's stored bursts.
MATCH (burst:Burst:Coburst)
WHERE burst.stream = $stream AND burst.start IS NOT NULL
RETURN collect(burst.key) AS key, collect(toString(burst.end)) AS end, collect(burst.stories) AS stories,
  collect(burst.retired IS NOT NULL) AS retired
