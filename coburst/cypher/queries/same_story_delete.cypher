// Delete the story links from one stream to another.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
WHERE source.stream = $source AND source.date IS NOT NULL
DELETE link
