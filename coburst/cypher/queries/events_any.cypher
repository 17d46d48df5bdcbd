// A row if the graph has an event.
MATCH (event:Event:Coburst)
RETURN event.id AS id
LIMIT 1
