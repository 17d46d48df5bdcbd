// Record the schema's version, once its indexes exist.
MERGE (schema:Coburst {key: 0})
SET schema:Schema, schema.version = $version
