// Delete the last decipherment of one stream against another.
CALL () {
  MATCH (:Term:Coburst {stream: $source})-[result:TRANSLATES_TO]->(:Term:Coburst {stream: $target})
  RETURN result
  UNION ALL
  MATCH (:Burst:Coburst {stream: $source})-[result:ALIGNS_WITH]->(:Burst:Coburst {stream: $target})
  RETURN result
  UNION ALL
  MATCH (:Term:Coburst {stream: $source})-[result:SYNONYM_OF|PART_OF {targetStream: $target}]->(:Coburst)
  RETURN result
}
DELETE result
