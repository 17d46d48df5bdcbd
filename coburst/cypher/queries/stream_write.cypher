// Create a stream, or change its properties and add to its counts.
MERGE (stream:Coburst {key: $key})
SET stream:Stream, stream += $properties,
  stream.bursts = coalesce(stream.bursts, 0) + $bursts, stream.edges = coalesce(stream.edges, 0) + $edges
