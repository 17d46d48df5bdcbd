// The stories that stand as evidence for a term and for its translation.
UNWIND [[$stream, $text], [$other, $translation]] AS side
MATCH (term:Term:Coburst {stream: side[0], text: side[1]} WHERE term.display IS NOT NULL)-[mention:MENTIONED_IN]->(story)
RETURN story.date AS date, mention.printed AS printed, story.title AS title, story.source AS outlet, story.url AS url
ORDER BY date
