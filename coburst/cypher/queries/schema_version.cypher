// The version of the schema that the graph was written in.
MATCH (schema:Schema:Coburst)
RETURN schema.version AS version
