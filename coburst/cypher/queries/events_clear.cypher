// Part events from some of their stories, and from their bursts in some streams.
UNWIND range(0, size($key) - 1) AS i
MATCH (:Coburst {key: $key[i]})<-[old:REPORTS|ABOUT]-(other:Coburst)
WHERE other.key IN $gone[i] OR (other:Burst AND $regrouped[i] AND other.stream IN $streams)
DELETE old
