// What was bursting on a date: the two leading bursts of each of the day's largest events, translated.
MATCH (:Story:Coburst {stream: $stream, date: date($date)})-[:REPORTS]->(event:Event {routine: false})
WITH event, count(*) AS reports
CALL (event) {
  MATCH (event)<-[:ABOUT]-(burst:Burst {stream: $stream})-[:OF]->(term:Term)
  WHERE burst.start <= date($date) <= burst.end AND burst.retired IS NULL
  WITH burst, term, head([(term)-[:NAMES]->(entity:Entity)<-[:INVOLVES]-(event) | entity]) AS entity
  // A term that is seldom used outside its burst says most about the event.
  ORDER BY entity IS NULL, 1.0 * burst.stories * burst.stories / term.stories DESC, term.text
  WITH coalesce(entity, term) AS meant, head(collect({burst: burst, term: term, entity: entity})) AS best
  RETURN collect(best)[..2] AS leading
}
UNWIND leading AS each
WITH each.burst AS burst, each.term AS term, each.entity AS entity, event, reports
ORDER BY reports DESC, event.id
WITH burst, term, head(collect([entity, event, reports])) AS chosen
WITH burst, term, chosen[0] AS entity, chosen[1] AS event, chosen[2] AS reports
ORDER BY reports DESC, event.id, burst.stories DESC, term.text
LIMIT 50
RETURN term.display AS term, burst.start AS start, burst.end AS end, burst.stories AS stories,
  CASE WHEN entity.name <> term.display THEN entity.name ELSE head(COLLECT {
    MATCH (term)-[result:TRANSLATES_TO]-(other:Term)
    WHERE result.score >= 0.5
    RETURN other.display
    ORDER BY result.score DESC, result.rank, other.stories DESC
  }) END AS translation,
  event.title AS title, event.id AS event
