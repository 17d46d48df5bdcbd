// Those of some terms that have a node.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})
RETURN collect(key) AS key, collect(term.display) AS display, collect(term.stories) AS stories
