// Delete the results of one type between these nodes.
UNWIND range(0, size($source) - 1) AS i
MATCH (:Coburst {key: $source[i]})-[result]->(other)
WHERE type(result) = $type AND other.key = $target[i] AND coalesce(result.targetStream, $targetStream) = $targetStream
DELETE result
