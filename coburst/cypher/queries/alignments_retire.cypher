// Delete the alignments between two streams that have a retired burst at either end.
UNWIND [$source, $target] AS stream
MATCH (burst:Burst:Coburst)
WHERE burst.stream = stream AND burst.start IS NOT NULL AND burst.retired
MATCH (burst)-[result:ALIGNS_WITH]-()
WHERE startNode(result).stream = $source AND endNode(result).stream = $target
WITH DISTINCT result
DELETE result
