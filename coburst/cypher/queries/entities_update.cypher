// Bring stored entities up to date.
UNWIND range(0, size($key) - 1) AS i
MATCH (entity:Coburst {key: $key[i]})
SET entity += {
  name: $name[i], type: $type[i], kbId: $kb_id[i], stories: $stories[i], first: date($first[i]), last: date($last[i])
}
