// Delete terms that no longer burst or stand in any result, unless the user has linked them.
MATCH (term:Term&Coburst {stream: $stream})
WHERE NOT EXISTS { (term)<-[:OF]-() } AND NOT EXISTS { (term)-[:!MENTIONED_IN]-() }
DETACH DELETE term
