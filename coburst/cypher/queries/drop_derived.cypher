// Delete what other streams' terms learned by way of a stream.
MATCH (:Term:Coburst)-[derived:SYNONYM_OF|PART_OF]->(:Coburst)
WHERE derived.targetStream = $stream
CALL (derived) {
  DELETE derived
} IN TRANSACTIONS OF 10000 ROWS
