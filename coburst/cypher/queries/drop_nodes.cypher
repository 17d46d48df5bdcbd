// Delete nodes with their relationships.
UNWIND $keys AS key
MATCH (node:Coburst {key: key})
DETACH DELETE node
