// How many story links lead from some runs of one stream's days to another stream.
UNWIND range(0, size($from) - 1) AS i
MATCH (source:Story:Coburst)
USING INDEX source:Coburst(stream, date)
WHERE source.stream = $source AND date($from[i]) <= source.date <= date($to[i])
MATCH (source)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
RETURN count(link) AS links
