// Up to $most nodes of a stream, with what makes each dear to delete.
MATCH (node:Coburst)
WHERE node.stream = $stream OR node.targetStream = $stream
WITH node
LIMIT $most
RETURN collect(node.key) AS keys, collect(CASE WHEN node:Table THEN $table ELSE COUNT { (node)--() } END) AS relationships
