// The entities of some terms or ids, with their spellings. A former id gives its survivor.
UNWIND $keys AS key
MATCH (start:Coburst {key: key})
OPTIONAL MATCH (start)-[:NAMES|MERGED_INTO]->(named:Entity)
WITH key, coalesce(named, start) AS entity
WHERE entity:Entity OR entity:FormerEntity
RETURN key, entity {.id, .name, .type, .stories, .first, .last, kb_id: entity.kbId} AS entity,
  COLLECT {
    MATCH (term:Coburst)-[names:NAMES]->(entity)
    RETURN [term.stream, term.text, term.display, names.score]
    ORDER BY term.stream, term.stories * names.score DESC, term.text
  } AS spellings
ORDER BY entity.stories DESC, entity.id
