// From a name to its counterparts, and their stories in the other language.
MATCH (term:Term:Coburst {text: $term} WHERE term.display IS NOT NULL)-[result:TRANSLATES_TO]-(other:Term)-[:MENTIONED_IN]->(story:Story)
WHERE result.score >= 0.5 AND other.text <> term.text
RETURN DISTINCT other.display AS counterpart, story.date AS date, story.title AS title, story.url AS url
ORDER BY date, counterpart, title
