// Which outlet uses which spelling of an entity, in up to 200 stories of each.
CALL () {
  MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[:NAMES]->(entity:Entity)
  RETURN entity
  UNION
  MATCH (entity:Entity {id: $term})
  WHERE $term =~ 'E[0-9a-f]+' AND entity:Coburst
  RETURN entity
}
WITH entity
ORDER BY entity.stories DESC, entity.id
LIMIT 1
WITH entity, COLLECT {
  MATCH (term:Term)-[:NAMES]->(entity)
  RETURN term {.stream, .display, .text}
} AS spellings
MATCH (entity)<-[:MENTIONS]-(story)
WITH spellings, story.stream AS stream, story.source AS outlet, collect(story)[..200] AS stories
WITH stream, outlet, stories, [each IN spellings WHERE each.stream = stream | [each.display, toLower(each.display), each.text]] AS own
UNWIND stories AS story
WITH stream, outlet, size(stories) AS read, own, toLower(coalesce(story.title, '') + ' ' + coalesce(story.text, '')) AS text
WITH stream, outlet, read, [each IN own WHERE text CONTAINS each[1] OR text CONTAINS each[2]] AS used
// "Joe Biden" is no use of "Biden".
UNWIND [each IN used WHERE none(longer IN used WHERE longer[2] <> each[2] AND longer[2] CONTAINS each[2]) | each[0]] AS spelling
WITH stream, outlet, read, spelling, count(*) AS stories
RETURN stream, outlet, spelling, stories, round(1.0 * stories / read, 2) AS share
ORDER BY stories DESC, stream, outlet, spelling
