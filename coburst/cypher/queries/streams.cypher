// Every stream, with its settings and size.
MATCH (stream:Stream:Coburst)
RETURN properties(stream) AS stream
ORDER BY stream.name
