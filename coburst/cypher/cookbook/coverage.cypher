// An event's coverage, by day and outlet.
MATCH (:Event:Coburst {id: $event})<-[report:REPORTS]-(story:Story)
RETURN story.date AS date, story.stream AS stream, story.source AS outlet, count(*) AS stories,
  count(report.reprint) AS reprints
ORDER BY date, stream, stories DESC, outlet
