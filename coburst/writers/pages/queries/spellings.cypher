// An entity's spellings.
MATCH (term:Term)-[names:NAMES]->(:Entity:Coburst {id: $id})
RETURN term.stream AS stream, term.display AS spelling, names.score AS score
ORDER BY stream, term.stories * names.score DESC
