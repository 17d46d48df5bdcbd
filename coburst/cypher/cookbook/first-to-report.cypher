// Who reported each of an entity's 50 largest shared events first, and by how many days and minutes.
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
MATCH (entity)<-[involves:INVOLVES]-(event:Event {routine: false})
WHERE size(event.streams) > 1
WITH involves, event
ORDER BY involves.stories DESC, event.id
LIMIT 50
MATCH (event)<-[:REPORTS {first: true}]-(story:Story)
WITH event, story, CASE WHEN story.time IS NOT NULL THEN datetime({date: story.date, time: story.time}) END AS moment
WITH event, story, moment
ORDER BY coalesce(moment, datetime({date: story.date, hour: 23, minute: 59})).epochSeconds, story.stream
WITH event, collect(story) AS stories, collect([moment]) AS moments
WITH event, stories[0] AS first, stories[1] AS next, (moments[1][0].epochSeconds - moments[0][0].epochSeconds) / 60 AS minutes
WITH event, first, next, minutes, duration.inDays(first.date, next.date).days AS days
RETURN first.date AS start, event.title AS title,
  CASE WHEN coalesce(minutes, days) = 0 THEN 'tie' ELSE first.stream END AS first, days AS daysAhead, minutes AS minutesAhead,
  first.stream AS stream, first.source AS outlet, first.title AS report,
  next.stream AS counterpartStream, next.source AS counterpartOutlet, next.title AS counterpart, next.date AS counterpartStart,
  event.id AS event
ORDER BY start, event
