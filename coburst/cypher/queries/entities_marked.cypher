// A digest of the entities, which changes whenever they do.
MATCH (table:Coburst {key: $key})
RETURN table.digest AS digest
