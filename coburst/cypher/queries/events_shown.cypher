// Events in the order of their keys, each with its first report in each stream.
UNWIND $keys AS key
MATCH (event:Event:Coburst {key: key})
RETURN event {.*, start: toString(event.start), end: toString(event.end)} AS event,
  [(event)<-[:REPORTS {first: true}]-(story:Coburst) | story.key] AS firsts,
  head([(event)-[:FOLLOWS]->(earlier:Coburst) | earlier.id]) AS follows
