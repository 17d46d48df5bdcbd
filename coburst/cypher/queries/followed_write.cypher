// Remember what following has dealt with, unless a stream has been dropped meanwhile.
MATCH (stream:Stream:Coburst)
WHERE stream.state <> 'dropping'
WITH collect(stream.name) AS streams
UNWIND $marks AS given
WITH given, streams
WHERE ($stream IN streams AND coalesce(given.target_stream, $stream) IN streams)
  OR (given.not_before IS NOT NULL AND size(given.prints) = 0)
MERGE (mark:Coburst {key: given.key})
SET mark:Followed, mark.stream = $stream, mark.targetStream = given.target_stream, mark.name = given.name,
  mark.prints = given.prints, mark.etag = given.etag, mark.lastModified = given.last_modified,
  mark.notBefore = given.not_before
