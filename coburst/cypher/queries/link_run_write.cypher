// Record how two streams were last linked.
MERGE (run:Coburst {key: $key})
SET run:Run, run = $properties, run.finished = datetime()
