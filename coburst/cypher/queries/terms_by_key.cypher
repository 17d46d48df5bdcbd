// Those of some terms that have a node, and whether each has a counterpart.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})
RETURN collect([
  term.key, term.text, term.display, term.stories, EXISTS { (term)-[:TRANSLATES_TO|CORRESPONDS_TO]-() }
]) AS terms
