// The names of the tables of one kind.
MATCH (table:Table:Coburst {kind: $kind, stream: $stream})
WHERE coalesce(table.targetStream, '') = $target
RETURN table.name AS name
