// The paper's candidates: for each period, the target stream's bursts that overlap it.
UNWIND range(0, size($from) - 1) AS period
WITH period, date($from[period]) AS first, date($to[period]) AS last
MATCH (burst:Burst:Coburst)
USING INDEX burst:Burst(stream, start)
WHERE burst.stream = $stream
  AND first - duration({days: $longest}) <= burst.start <= last
  AND burst.end >= first
RETURN period, collect(burst.key) AS keys
