// Bring stored terms up to date.
UNWIND range(0, size($key) - 1) AS i
MATCH (term:Coburst {key: $key[i]})
SET term.display = $display[i], term.stories = $stories[i]
