// How many story links lead from one stream to another.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
WHERE source.stream = $source AND source.date IS NOT NULL
RETURN count(link) AS links
