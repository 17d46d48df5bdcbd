// Make the next decipherment of two streams, either way round, start afresh.
MATCH (table:Table:Coburst)
WHERE [table.stream, table.targetStream] IN [[$source, $target], [$target, $source]]
DELETE table
