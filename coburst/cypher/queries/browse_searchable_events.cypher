// Every event's headlines.
MATCH (event:Event:Coburst)
UNWIND range(0, size(event.headlines) - 1) AS i
RETURN collect(event.id) AS id, collect(event.streams[i]) AS stream, collect(event.headlines[i]) AS display,
  collect(event.stories) AS stories, collect(toString(event.start)) AS date
