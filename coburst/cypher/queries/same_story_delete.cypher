// Delete up to $most of the links from some runs of one stream's days to another stream that score less than $below.
UNWIND range(0, size($from) - 1) AS i
MATCH (source:Story:Coburst)
USING INDEX source:Coburst(stream, date)
WHERE source.stream = $source AND date($from[i]) <= source.date <= date($to[i])
MATCH (source)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
WHERE link.score < $below
WITH link
LIMIT $most
DELETE link
RETURN count(*) AS deleted
