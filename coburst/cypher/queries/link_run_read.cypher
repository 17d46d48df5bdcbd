// How two streams were last linked, if they were.
MATCH (run:Coburst {key: $key})
RETURN properties(run) AS run
