// Your corrections, of pairs and of entities.
MATCH (correction:Correction|EntityCorrection)
WHERE correction:Coburst
RETURN correction {.made, .source, .target, .accepted, .preferred, .kind, .entity, .value} AS correction
ORDER BY correction.made DESC
