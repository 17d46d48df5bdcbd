// Forget some of the user's verdicts.
UNWIND $keys AS key
MATCH (correction:Correction:Coburst {key: key})
DETACH DELETE correction
