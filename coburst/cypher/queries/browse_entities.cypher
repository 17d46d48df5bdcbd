// Entities, with their commonest spellings.
MATCH (entity:Entity:Coburst)
WHERE entity.stories > 0
  AND ($type IS NULL OR entity.type = $type)
  AND ($since IS NULL OR entity.first >= date($since))
WITH entity
ORDER BY CASE $order WHEN 'newest' THEN coalesce(entity.first, date('0001-01-01')) END DESC, entity.stories DESC, entity.id
SKIP $offset LIMIT $limit
RETURN entity.id AS id, entity.name AS name, entity.type AS type, entity.kbId AS kb_id, entity.stories AS stories,
  toString(entity.first) AS first, toString(entity.last) AS last,
  COLLECT {
    MATCH (term:Term)-[names:NAMES]->(entity)
    WITH term, names
    ORDER BY term.stories * names.score DESC, term.text
    WITH term.stream AS stream, collect(term {.stream, .text, .display, score: names.score})[..3] AS commonest
    UNWIND commonest AS spelling
    RETURN spelling
  } AS spellings
