// A table's content.
MATCH (table:Coburst {key: $key})
RETURN table.parquet AS parquet
