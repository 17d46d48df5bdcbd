// Delete the stream itself, last, so that an interrupted drop can be run again.
MATCH (stream:Stream:Coburst {name: $stream})
DETACH DELETE stream
