// Delete co-occurrence edges.
UNWIND range(0, size($first) - 1) AS i
MATCH (:Coburst {key: $first[i]})-[edge:CO_OCCURS]->(:Coburst {key: $second[i]})
DELETE edge
