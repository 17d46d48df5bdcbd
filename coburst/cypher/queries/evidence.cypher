// The stories that stand as evidence for terms, each with its links and the passages that have the term.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})-[mention:MENTIONED_IN]->(story)
WITH key, mention, story, coalesce(mention.printed, term.display) AS printed, coalesce(story.text, '') AS text
WITH key, mention, story, printed, text, split(text, printed) AS parts
ORDER BY story.date, story.id
RETURN collect([
  key, story.key, mention.otherStream,
  COLLECT { MATCH (story)-[link:SAME_STORY]->(other) WHERE link.score >= 0.5 RETURN other.key },
  toString(story.date), story.title, story.source, story.url, story.id, printed, left(text, $titleLength + 1),
  CASE size(parts) WHEN 1 THEN [text] ELSE
    [i IN range(1, size(parts) - 1)[..3] | right(parts[i - 1], $context + 1) + printed + left(parts[i], $context + 1)]
  END
]) AS evidence
