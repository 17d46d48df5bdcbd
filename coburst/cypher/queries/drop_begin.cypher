// Hide a stream and the runs that used it at once; its nodes then go in batches.
MATCH (stream:Stream:Coburst {name: $stream})
SET stream.state = 'dropping'
WITH stream
MATCH (run:Run:Coburst)
WHERE $stream IN [run.source, run.target]
DETACH DELETE run
