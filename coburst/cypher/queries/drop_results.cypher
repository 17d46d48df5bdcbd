// Delete up to $most results of these types that involve a stream.
MATCH (source:Coburst)-[result:TRANSLATES_TO|SYNONYM_OF|PART_OF|ALIGNS_WITH|SAME_STORY|CORRESPONDS_TO]->(target:Coburst)
WHERE type(result) IN $types AND $stream IN [source.stream, target.stream, result.targetStream]
WITH result
LIMIT $most
DELETE result
RETURN count(*) AS deleted
