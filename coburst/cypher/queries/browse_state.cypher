// What changes whenever a page would: the runs, and how many events, reports and corrections there are.
RETURN
  COLLECT {
    MATCH (run:Run:Coburst {kind: 'decipher'})
    RETURN run {.source, .target, .method, .weights, .version, .complete, finished: toString(run.finished)}
    ORDER BY run.source, run.target
  } AS runs,
  COLLECT { MATCH (stream:Stream:Coburst) RETURN [stream.revision, stream.state] ORDER BY stream.name } AS streams,
  [COUNT { (:Event) }, COUNT { ()-[:REPORTS]->() }] AS events,
  COLLECT { MATCH (table:Coburst {key: $entities}) RETURN table.digest } AS entities,
  COLLECT { MATCH (each:Correction:Coburst) RETURN [each.key, each.accepted, each.preferred] } AS corrections
