// Part stories from some of their entities. One whose date was corrected may be joined twice for a moment.
UNWIND range(0, size($story) - 1) AS i
MATCH (:Coburst {key: $story[i]})-[mention:MENTIONS]->(entity)
WHERE entity.key IN $entities[i]
WITH i, entity, head(collect(mention)) AS mention
DELETE mention
