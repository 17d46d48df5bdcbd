// The timeline of an event's running story: the 100 events that are largest and nearest, in order of date.
MATCH (given:Event:Coburst {id: $event})-[:FOLLOWS*0..]->(root)
WHERE NOT (root)-[:FOLLOWS]->()
MATCH (root)<-[:FOLLOWS*0..]-(event:Event)
WITH given, event
ORDER BY event.stories / (7.0 + abs(duration.inDays(given.start, event.start).days)) DESC, event.id
LIMIT 100
RETURN event.start AS start, event.end AS end, event.title AS title, event.stories AS stories,
  event.streams AS streams, event.id AS event
ORDER BY start, stories DESC, event
