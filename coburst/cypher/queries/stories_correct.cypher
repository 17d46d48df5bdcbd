// Replace the content of stored stories, or only their tokens. Words that have gone are no longer evidence.
UNWIND range(0, size($key) - 1) AS i
MATCH (story:Coburst {key: $key[i]})
WITH i, story, story.digest <> $digest[i] AS isChanged
SET story += {
  date: date($date[i]), title: $title[i], text: $text[i], url: $url[i], source: $source[i],
  tokens: $tokens[i], digest: $digest[i], cutVersion: $cut_version[i],
  time: CASE WHEN NOT isChanged THEN story.time WHEN size($time[i]) > 8 THEN time($time[i]) ELSE localtime($time[i]) END
}
WITH story, isChanged
MATCH (story)<-[mention:MENTIONED_IN]-(:Coburst)
WHERE isChanged
DELETE mention
