// Bring stored bursts up to date.
UNWIND range(0, size($key) - 1) AS i
MATCH (burst:Coburst {key: $key[i]})
SET burst.end = date($end[i]), burst.stories = $stories[i]
REMOVE burst:Retired, burst.retired
