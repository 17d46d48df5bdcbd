// What some events are, in brief.
UNWIND $keys AS key
MATCH (event:Event:Coburst {key: key})
RETURN collect(event.id) AS event, collect(event.title) AS title, collect(toString(event.start)) AS start,
  collect(event.stories) AS stories, collect(event.routine) AS routine
