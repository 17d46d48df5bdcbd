// Make these the user's corrections of entities, touching only those that differ.
CALL () {
  MATCH (correction:EntityCorrection:Coburst)
  WHERE NOT correction.key IN [each IN $corrections | each.key]
  DETACH DELETE correction
}
UNWIND $corrections AS each
MERGE (correction:Coburst {key: each.key})
WITH correction, each
WHERE properties(correction) <> each
SET correction = each, correction:EntityCorrection
