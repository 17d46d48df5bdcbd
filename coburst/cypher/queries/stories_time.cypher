// Give the time of day to stories that were stored without it.
UNWIND range(0, size($key) - 1) AS i
MATCH (story:Coburst {key: $key[i]})
SET story.time = CASE WHEN size($time[i]) > 8 THEN time($time[i]) ELSE localtime($time[i]) END
