// Delete up to $most of the story links from one stream to another that score less than $below.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
WHERE source.stream = $source AND source.date IS NOT NULL AND link.score < $below
WITH link
LIMIT $most
DELETE link
RETURN count(*) AS deleted
