// Delete bursts that the stories no longer show. One that is aligned stays until the next decipherment.
UNWIND $key AS key
MATCH (burst:Coburst {key: key})
SET burst:Retired, burst.retired = true
WITH burst
WHERE NOT EXISTS { (burst)-[:ALIGNS_WITH]-() } AND NOT EXISTS { (burst)--(other) WHERE NOT other:Coburst }
DETACH DELETE burst
