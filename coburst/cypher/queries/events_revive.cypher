// Bring back former events, whose stories have come together again.
UNWIND $key AS key
MATCH (event:Coburst {key: key})
SET event:Event
REMOVE event:FormerEvent, event.storyKeys
WITH event
MATCH (event)-[merged:MERGED_INTO]->(:Coburst)
DELETE merged
