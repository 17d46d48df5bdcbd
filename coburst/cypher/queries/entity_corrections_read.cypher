// The user's corrections of entities, in the order in which they were made.
MATCH (correction:EntityCorrection:Coburst)
WITH correction
ORDER BY correction.number
RETURN correction {.kind, .entity, .value, .streams, .texts, .others, .made} AS correction
