// The events that meet some days, with a list of values for each one's stories.
MATCH (event:Event:Coburst)
WHERE event.start <= date($last) AND event.end >= date($first)
WITH event, [(event)<-[report:REPORTS]-(story:Coburst) | [story.key, story.stream, story.date, report.reprint]] AS reports
RETURN collect(event.id) AS id,
  collect(coalesce(head([(event)-[:FOLLOWS]->(earlier:Coburst) | earlier.id]), '')) AS follows,
  collect([report IN reports | report[0]]) AS story,
  collect([report IN reports | report[1]]) AS stream,
  collect([report IN reports | toString(report[2])]) AS date,
  collect([report IN reports | report[3] IS NOT NULL]) AS reprint
