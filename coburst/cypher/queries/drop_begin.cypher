// Hide a stream from the commands, and delete the records of the runs that used it.
MATCH (stream:Stream:Coburst {name: $stream})
SET stream.state = 'dropping'
WITH stream
MATCH (run:Run:Coburst)
WHERE $stream IN [run.source, run.target]
DETACH DELETE run
