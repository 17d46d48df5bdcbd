// Record that a decipherment has written all that it found.
MATCH (run:Run:Coburst {key: $key})
SET run.complete = true
