// The paper's candidates: for each period, the target stream's bursts that overlap it, in groups of the same dates.
MATCH (burst:Burst:Coburst)
USING INDEX burst:Coburst(stream, start)
WHERE burst.stream = $stream AND burst.start <= date($last) AND burst.end >= date($first)
WITH burst.start AS start, burst.end AS end, collect(burst.key) AS keys
WITH collect([start, end, keys]) AS groups
UNWIND range(0, size($from) - 1) AS period
WITH groups, period, date($from[period]) AS first, date($to[period]) AS last
RETURN period, [group IN groups WHERE group[0] <= last AND group[1] >= first | group[2]] AS keys
