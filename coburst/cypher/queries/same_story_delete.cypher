// Delete the story links from some days of one stream to another.
MATCH (source:Story:Coburst)-[link:SAME_STORY]->(:Story:Coburst {stream: $target})
USING INDEX source:Story(stream, date)
WHERE source.stream = $source AND date($from) <= source.date <= date($to)
DELETE link
