// Store new entities, as yet without their label, so that no query meets them before all their mentions.
UNWIND range(0, size($key) - 1) AS i
CREATE (:Coburst {
  key: $key[i], id: $id[i], name: $name[i], type: $type[i], kbId: $kb_id[i],
  stories: $stories[i], first: date($first[i]), last: date($last[i])
})
