// Store new events.
UNWIND range(0, size($key) - 1) AS i
CREATE (:Event:Coburst {key: $key[i], id: $id[i]})
