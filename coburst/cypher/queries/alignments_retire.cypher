// Delete the alignments from one stream to another that have a retired burst at either end.
MATCH (burst:Retired:Coburst)-[result:ALIGNS_WITH]-()
USING SCAN burst:Retired
WHERE startNode(result).stream = $source AND endNode(result).stream = $target
WITH DISTINCT result
DELETE result
