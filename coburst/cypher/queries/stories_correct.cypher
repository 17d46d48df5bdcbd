// Replace the content of stored stories. Their old words are no longer evidence.
UNWIND range(0, size($key) - 1) AS i
MATCH (story:Coburst {key: $key[i]})
SET story += {
  date: date($date[i]), title: $title[i], text: $text[i], url: $url[i], source: $source[i],
  tokens: $tokens[i], digest: $digest[i], cutVersion: $cutVersion
}
WITH story
MATCH (story)<-[mention:MENTIONED_IN]-(:Coburst)
DELETE mention
