// Give some pairs of terms another translation or dictionary entry, or none.
UNWIND $pairs AS pair
MATCH (source:Coburst {key: pair.source})
MATCH (target:Coburst {key: pair.target})
OPTIONAL MATCH (source)-[old:TRANSLATES_TO|CORRESPONDS_TO]->(target)
WHERE type(old) = $type
DELETE old
WITH source, target, pair.result AS properties
WHERE properties IS NOT NULL
CREATE (source)-[result:$($type)]->(target)
SET result = properties, result.firstFound = date(properties.firstFound), result.firstSeen = date(properties.firstSeen)
