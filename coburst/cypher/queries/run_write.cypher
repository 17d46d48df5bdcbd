// Record a run's settings and version, and the state of the stories that it saw.
MATCH (source:Stream:Coburst {name: $properties.source}), (target:Stream:Coburst {name: $properties.target})
MERGE (run:Coburst {key: $key})
SET run = $properties, run:Run, run.key = $key, run.finished = datetime(),
  run.revisions = [coalesce(source.revision, 0), coalesce(target.revision, 0)]
