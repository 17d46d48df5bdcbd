// Give some pairs of terms another result, or none.
UNWIND $pairs AS pair
MATCH (source:Coburst {key: pair.source})
MATCH (target:Coburst {key: pair.target})
OPTIONAL MATCH (source)-[old:TRANSLATES_TO]->(target)
DELETE old
WITH source, target, pair.result AS properties
WHERE properties IS NOT NULL
CREATE (source)-[result:TRANSLATES_TO]->(target)
SET result = properties, result.firstFound = date(properties.firstFound)
