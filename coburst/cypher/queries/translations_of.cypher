// The stored translations of some terms into one stream.
UNWIND $keys AS key
MATCH (:Coburst {key: key})-[result:TRANSLATES_TO]->(other)
WHERE other.stream = $target
RETURN collect([
  key, [other.key, other.stream, other.text, other.display, other.stories],
  result {.*, firstFound: toString(result.firstFound)}
]) AS translations
