// The stored translations, or dictionary entries, of some terms into one stream.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[result:TRANSLATES_TO|CORRESPONDS_TO]->(other)
WHERE type(result) = $type AND other.stream = $target
RETURN collect([
  key, [other.key, other.stream, other.text, other.display, other.stories],
  result {.*, firstFound: toString(result.firstFound), firstSeen: toString(result.firstSeen)}
]) AS translations
