// Why a pair is believed: the neighbours of both that are aligned, too.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)<-[:OF]-(burst:Burst)-[result:ALIGNS_WITH {rank: 1}]-(other:Burst)
WHERE other.text <> burst.text
WITH burst, other
ORDER BY result.score >= 0.5 DESC, burst.stories + other.stories DESC
LIMIT 1
WITH burst, other, [(other)-[:CO_OCCURS]-(neighbour) | neighbour] AS around
MATCH (burst)-[edge:CO_OCCURS]-(near:Burst)-[link:ALIGNS_WITH]-(far:Burst)
WHERE link.score >= 0.5 AND far IN around
RETURN DISTINCT other.text AS counterpart, burst.start AS start, near.text AS neighbour, far.text AS alignedWith,
  edge.weight AS stories
ORDER BY stories DESC, neighbour, alignedWith
LIMIT 25
