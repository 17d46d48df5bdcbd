// Delete bigram edges.
UNWIND range(0, size($first) - 1) AS i
MATCH (:Coburst {key: $first[i]})-[edge:PRECEDES]->(:Coburst {key: $second[i]})
DELETE edge
