// What was bursting on a date, with its translation and its event.
MATCH (burst:Burst:Coburst {stream: $stream})
WHERE burst.start <= date($date) <= burst.end AND burst.retired IS NULL
MATCH (burst)-[:OF]->(term:Term)
// A burst leads if it has many stories a day, and if its term is seldom used outside it.
WITH burst, term,
  burst.stories / sqrt(duration.inDays(burst.start, burst.end).days + 1) * sqrt(1.0 * burst.stories / term.stories) AS lead
ORDER BY lead DESC, term.text
LIMIT 200
CALL (burst, term) {
  CALL (burst, term) {
    MATCH (term)-[:NAMES]->(entity:Entity)<-[involves:INVOLVES]-(event:Event)
    RETURN entity, event, involves.stories AS stories
    UNION
    MATCH (burst)-[:ABOUT]->(event:Event)
    RETURN null AS entity, event, 0 AS stories
  }
  WITH entity, event, stories
  WHERE event.start <= date($date) <= event.end AND NOT event.routine
  RETURN entity, event
  ORDER BY stories DESC, event.stories DESC, event.id
  LIMIT 1
}
WITH burst, term, lead, entity, event, head(COLLECT {
  MATCH (term)-[result:TRANSLATES_TO]-(other:Term)
  WHERE result.score >= 0.5 AND other.text <> term.text
  RETURN other.display
  ORDER BY result.score DESC, result.rank, other.stories DESC
}) AS translation
WHERE entity IS NOT NULL OR translation IS NOT NULL
WITH burst, term, lead, entity, event, translation
ORDER BY lead DESC, term.text
// One spelling stands for an entity, and one word for an event.
WITH coalesce(entity, event) AS meant, max(lead) AS lead, head(collect({
  term: term.display, burst: burst, event: event, translation: coalesce(translation, nullIf(entity.name, term.display))
})) AS best
RETURN best.term AS term, best.burst.start AS start, best.burst.end AS end, best.burst.stories AS stories,
  best.translation AS translation, best.event.title AS title, best.event.id AS event
ORDER BY lead DESC, term
LIMIT 50
