// Every id that has been given to an event.
MATCH (event:Event|FormerEvent)
WHERE event:Coburst
RETURN collect(event.id) AS id
