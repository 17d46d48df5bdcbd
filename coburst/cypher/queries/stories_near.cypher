// For each of some ascending days, the target stream's stories at most $days away, in groups of one date.
WITH duration({days: $days}) AS window
WITH window, date($dates[0]) - window AS since, date($dates[-1]) + window AS until
MATCH (story:Story:Coburst)
USING INDEX story:Coburst(stream, date)
WHERE story.stream = $stream AND since <= story.date <= until
WITH window, story.date AS day, collect(story.key) AS keys
WITH window, collect([day, keys]) AS groups
UNWIND range(0, size($dates) - 1) AS place
WITH place, groups, date($dates[place]) - window AS first, date($dates[place]) + window AS last
WITH place, [group IN groups WHERE first <= group[0] <= last | group[1]] AS keys
WHERE keys <> []
RETURN place, keys
