// Every decipherment and linking.
MATCH (run:Run:Coburst)
RETURN run {.kind, .source, .target, .method, .weights, finished: toString(run.finished)} AS run
