// The events that some stories report.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[:REPORTS]->(event:Coburst)
RETURN collect(DISTINCT event.key) AS key
