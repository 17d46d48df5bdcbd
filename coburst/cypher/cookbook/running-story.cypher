// The timeline of an event's running story: its 100 largest events, in order of date.
MATCH (:Event:Coburst {id: $event})-[:FOLLOWS*0..]->(root)
WHERE NOT (root)-[:FOLLOWS]->()
MATCH (root)<-[:FOLLOWS*0..]-(event:Event)
WITH event
ORDER BY event.stories DESC, event.id
LIMIT 100
RETURN event.start AS start, event.end AS end, event.title AS title, event.stories AS stories,
  event.streams AS streams, event.id AS event
ORDER BY start, stories DESC, event
