// The neighbours of some bursts.
UNWIND $bursts AS wanted
MATCH (burst:Burst:Coburst {stream: wanted[0], text: wanted[1], start: date(wanted[2])})-[edge:CO_OCCURS]-()-[:OF]->(term)
RETURN burst.text AS burst, term.display AS neighbour, edge.weight AS stories
ORDER BY burst, stories DESC
