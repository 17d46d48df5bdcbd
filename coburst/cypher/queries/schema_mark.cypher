// Record the schema's version, once its indexes exist.
MERGE (schema:Coburst {key: 0})
ON CREATE SET schema:Schema, schema.version = $version
