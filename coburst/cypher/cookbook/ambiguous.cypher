// The words that refer to different things at different times.
MATCH (burst:Burst:Coburst {stream: $source})-[:ALIGNS_WITH {sense: true}]->(other:Burst {stream: $target})
MATCH (burst)-[:OF]->(word:Term), (other)-[:OF]->(referent:Term)
WITH word, referent
ORDER BY burst.start
RETURN word.display AS word, collect(DISTINCT referent.display) AS senses
ORDER BY size(senses) DESC, word
LIMIT 50
