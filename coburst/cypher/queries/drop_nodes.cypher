// Delete all that belongs to a stream, in transactions that fit a small heap.
MATCH (node:Coburst)
WHERE node.stream = $stream OR node.targetStream = $stream
CALL (node) {
  DETACH DELETE node
} IN TRANSACTIONS OF 2000 ROWS
