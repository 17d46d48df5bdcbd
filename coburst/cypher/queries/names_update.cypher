// Change how surely terms name entities. Without a score, one no longer does.
UNWIND range(0, size($term) - 1) AS i
MATCH (:Coburst {key: $term[i]})-[names:NAMES]->(entity)
WHERE entity.key = $entity[i]
SET names.score = $score[i]
WITH names
WHERE names.score IS NULL
DELETE names
