// Record a run's settings and version.
MERGE (run:Coburst {key: $key})
SET run = $properties, run:Run, run.key = $key, run.finished = datetime()
