// Create a stream, or change its properties.
MERGE (stream:Coburst {key: $key})
SET stream:Stream, stream += $properties
