// Store new stories.
UNWIND range(0, size($key) - 1) AS i
CREATE (:Story:Coburst {
  key: $key[i], stream: $stream, id: $id[i], date: date($date[i]), title: $title[i], text: $text[i],
  url: $url[i], source: $source[i], tokens: $tokens[i], digest: $digest[i], cutVersion: $cut_version[i],
  time: CASE WHEN size($time[i]) > 8 THEN time($time[i]) ELSE localtime($time[i]) END
})
