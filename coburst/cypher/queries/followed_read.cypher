// What following remembers of a stream's feeds, folders and pairs.
MATCH (mark:Followed:Coburst {stream: $stream})
RETURN mark.key AS key, mark {
  .name, .prints, .etag, last_modified: mark.lastModified, target_stream: mark.targetStream, not_before: mark.notBefore
} AS mark
