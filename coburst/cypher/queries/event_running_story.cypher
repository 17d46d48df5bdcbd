// The running story of an event, in order of date.
MATCH (:Event:Coburst {id: $event})-[:FOLLOWS*0..]->(root)
WHERE NOT (root)-[:FOLLOWS]->()
MATCH (root)<-[:FOLLOWS*0..]-(event:Event)
WITH event
ORDER BY event.start, event.stories DESC, event.id
RETURN event
