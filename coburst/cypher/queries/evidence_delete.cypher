// Delete evidence that better evidence replaces.
UNWIND range(0, size($term) - 1) AS i
MATCH (:Coburst {key: $term[i]})-[mention:MENTIONED_IN]->(:Coburst {key: $story[i]})
WHERE coalesce(mention.otherStream, $otherStream) = $otherStream
DELETE mention
