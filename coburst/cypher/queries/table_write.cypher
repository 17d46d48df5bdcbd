// Store a table, or replace it.
MERGE (table:Coburst {key: $key})
SET table:Table, table += $properties, table.parquet = $parquet
