// Delete retired bursts once nothing is aligned with them, and say whose they were.
MATCH (burst:Retired:Coburst)
USING SCAN burst:Retired
WHERE burst.stream IN [$source, $target]
  AND NOT EXISTS { (burst)-[:ALIGNS_WITH]-() } AND NOT EXISTS { (burst)--(other) WHERE NOT other:Coburst }
MATCH (burst)-[:OF]->(term)
DETACH DELETE burst
RETURN collect(DISTINCT term.key) AS key
