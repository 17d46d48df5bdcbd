// Stories in the order of their keys, each with its event.
UNWIND $keys AS key
MATCH (story:Coburst {key: key})
WITH story, head([(story)-[report:REPORTS]->(event:Coburst) | [event.id, report.reprint]]) AS reported
RETURN collect([
  story.key, story.stream, story.id, toString(story.date), toString(story.time), story.title, story.url, story.source,
  reported[0], reported[1] IS NOT NULL, CASE WHEN $texts THEN story.text END
]) AS stories
