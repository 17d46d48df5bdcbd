// Give a node to each of a few terms that lacks one.
UNWIND $terms AS each
MERGE (term:Coburst {key: each.key})
ON CREATE SET term:Term, term += each
