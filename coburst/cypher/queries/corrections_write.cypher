// Record the user's verdicts. Each remembers the results that it first replaced, so that it can be undone.
UNWIND $corrections AS each
MERGE (correction:Coburst {key: each.key})
ON CREATE SET correction:Correction, correction.replaced = each.replaced
SET correction += each.properties, correction.made = date($today)
