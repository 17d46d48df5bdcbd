// Replace that record with a longer one. It is the user's data: only dropping a stream deletes it.
MERGE (finds:Coburst {key: $key})
SET finds:Finds, finds.stream = $stream, finds.targetStream = $targetStream,
  finds.sources = $source, finds.targets = $target, finds.days = [day IN $first_found | date(day)]
