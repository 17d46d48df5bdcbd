// Up to $most nodes of a stream, with what makes each dear to delete.
MATCH (node:Coburst)
WHERE node.stream = $stream OR node.targetStream = $stream
WITH node
LIMIT $most
RETURN collect(node.key) AS keys, collect(COUNT { (node)--() }) AS relationships
