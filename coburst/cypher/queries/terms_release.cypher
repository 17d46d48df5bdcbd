// Delete those of some terms that no longer burst or stand in any result, unless the user has linked them.
UNWIND $key AS key
MATCH (term:Coburst {key: key})
WHERE NOT EXISTS { (term)-[:!MENTIONED_IN]-() }
DETACH DELETE term
