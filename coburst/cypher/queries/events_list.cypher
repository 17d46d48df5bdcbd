// A page of events.
MATCH (event:Event:Coburst)
WHERE ($routine OR NOT event.routine)
  AND ($since IS NULL OR event.end >= date($since))
  AND ($until IS NULL OR event.start <= date($until))
  AND ($stream IS NULL OR $stream IN event.streams)
  AND ($outlet IS NULL OR EXISTS { (event)<-[:REPORTS]-(:Story {source: $outlet}) })
  AND ($entity IS NULL OR EXISTS { (event)-[:INVOLVES]->(:Entity {id: $entity}) })
WITH event
ORDER BY CASE $order WHEN 'date' THEN event.start END, CASE $order WHEN 'latest' THEN event.end END DESC,
  event.stories DESC, event.id
RETURN event
