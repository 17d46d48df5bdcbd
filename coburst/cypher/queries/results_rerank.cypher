// Number the results of some terms, and of their bursts, from 1 again.
UNWIND $keys AS key
MATCH (:Coburst {key: key})<-[:OF*0..1]-(source)-[result:TRANSLATES_TO|CORRESPONDS_TO|ALIGNS_WITH]->(other)
WHERE other.stream = $target
WITH source, result
ORDER BY result.accepted IS NULL, result.score DESC, result.rank
WITH source, type(result) AS type, collect(result) AS results
UNWIND range(1, size(results)) AS rank
WITH results[rank - 1] AS result, rank
SET result.rank = rank
