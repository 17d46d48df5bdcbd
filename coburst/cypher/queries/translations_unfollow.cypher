// Delete what followed from rejected translations: alignments, synonyms and phrases.
UNWIND $pairs AS pair
MATCH (source:Coburst {key: pair.source})
MATCH (target:Coburst {key: pair.target})
CALL (source, target) {
  MATCH (source)<-[:OF]-()-[derived:ALIGNS_WITH]->()-[:OF]->(target)
  RETURN derived
  UNION
  MATCH (source)-[derived:SYNONYM_OF|PART_OF {targetStream: target.stream, translation: target.display}]-()
  WHERE type(derived) = 'SYNONYM_OF' OR endNode(derived) = source
  RETURN derived
}
WITH DISTINCT derived
DELETE derived
