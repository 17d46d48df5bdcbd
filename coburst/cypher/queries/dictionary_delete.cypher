// Delete the dictionary induced from one stream to another.
MATCH (:Term:Coburst {stream: $source})-[entry:CORRESPONDS_TO]->(:Term:Coburst {stream: $target})
DELETE entry
