// The stories that stand as evidence for terms, with the text around the term where the headline lacks it.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})-[:MENTIONED_IN]->(story)
WITH key, term.display AS shown, story, coalesce(story.text, '') AS text
WITH key, shown, story, text, CASE WHEN story.title <> '' THEN story.title ELSE text END AS headline
WITH key, shown, story, left(headline, $titleLength + 1) AS title,
  CASE WHEN toLower(left(headline, $titleLength)) CONTAINS toLower(shown) THEN [] ELSE split(text, shown) END AS parts
ORDER BY story.date, story.id
RETURN collect([
  key, toString(story.date), title,
  CASE WHEN size(parts) > 1 THEN [right(parts[0], $context + 1), shown, left(parts[1], $context + 1)] END,
  story.source, story.url, story.id
]) AS evidence
