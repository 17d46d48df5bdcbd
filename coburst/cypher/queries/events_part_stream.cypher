// Part up to $most stories and bursts of other streams than these from their events.
MATCH (:Event:Coburst)<-[old:REPORTS|ABOUT]-(other:Coburst)
WHERE NOT other.stream IN $streams
WITH old
LIMIT $most
DELETE old
RETURN count(*) AS deleted
