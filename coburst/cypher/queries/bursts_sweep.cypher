// Delete retired bursts once nothing is aligned with them.
MATCH (burst:Burst:Coburst)
WHERE burst.stream = $stream AND burst.start IS NOT NULL AND burst.retired
  AND NOT EXISTS { (burst)-[:ALIGNS_WITH]-() } AND NOT EXISTS { (burst)--(other) WHERE NOT other:Coburst }
DETACH DELETE burst
