// The record of the last decipherment, or linking, of one stream against another.
MATCH (run:Run:Coburst {key: $key})
RETURN properties(run) AS run
