// Work out events' dates, counts, headlines and first reports. A story without a time comes last in its day.
UNWIND range(0, size($key) - 1) AS i
MATCH (event:Coburst {key: $key[i]})
CALL (event, i) {
  MATCH (event)<-[report:REPORTS]-(story:Coburst)
  WITH report, story
  ORDER BY datetime({date: story.date, time: coalesce(story.time, localtime('23:59:59.999'))}).epochMillis,
    report.reprint DESC, story.id, story.digest
  WITH story.stream AS stream, collect(report) AS reports, collect(story) AS stories,
    count(*) - count(report.reprint) AS originals, count(DISTINCT story.source) AS outlets,
    min(story.date) AS start, max(story.date) AS end
  FOREACH (report IN [each IN tail(reports) WHERE each.first] | REMOVE report.first)
  FOREACH (report IN reports[..1] | SET report.first = true)
  WITH stream, originals, outlets, start, end, head(
    [story IN stories WHERE story.key IN $headlines[i]] + [story IN stories WHERE story.title IN event.headlines] + stories
  ) AS chosen
  WITH stream, originals, outlets, start, end,
    CASE WHEN chosen.title <> '' THEN chosen.title ELSE left(chosen.text, 120) END AS headline
  ORDER BY stream
  RETURN {
    start: min(start), end: max(end), stories: sum(originals), outlets: sum(outlets), streams: collect(stream),
    headlines: collect(headline), streamStories: collect(originals), streamOutlets: collect(outlets)
  } AS found
}
SET event += found, event.routine = coalesce($routine[i], event.routine, false),
  event.title = found.headlines[coalesce(head([at IN range(0, size(found.streams) - 1) WHERE found.streams[at] = $target]), 0)]
