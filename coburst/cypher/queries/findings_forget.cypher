// Make the next decipherment of two streams, either way round, start afresh.
MATCH (table:Table:Coburst)
WHERE [table.stream, table.targetStream] IN [[$source, $target], [$target, $source]]
  AND table.kind IN ['translations', 'alignments', 'phrases', 'evidence', 'dictionary']
DELETE table
