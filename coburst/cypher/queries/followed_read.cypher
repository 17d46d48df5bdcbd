// What following remembers of a stream's feeds, folders and pairs.
MATCH (mark:Followed:Coburst {stream: $stream})
RETURN mark.key AS key, mark.name AS name, mark.prints AS prints,
  mark.etag AS etag, mark.lastModified AS modified, mark.targetStream AS target, mark.notBefore AS notBefore
