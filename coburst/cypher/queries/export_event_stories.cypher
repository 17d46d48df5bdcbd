// The stories of two streams that report events, a row for each month.
MATCH (event:Event:Coburst)<-[report:REPORTS]-(story:Coburst)
WHERE story.stream IN [$source, $target]
RETURN date.truncate('month', event.start) AS month, collect([
  event.id, story.stream, story.id, toString(story.date), toString(story.time), story.source, story.title, story.url,
  report.reprint IS NOT NULL, report.first IS NOT NULL, event.title
]) AS rows
