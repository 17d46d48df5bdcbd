// Delete up to $most events, former ones too, that none of these streams reported.
MATCH (event:Event|FormerEvent)
WHERE event:Coburst AND none(stream IN event.streams WHERE stream IN $streams)
WITH event
LIMIT $most
DETACH DELETE event
RETURN count(*) AS deleted
