// A term's spellings, its counterparts with their clues, and those that the user rejected.
MATCH (term:Coburst {key: $key})
RETURN
  COLLECT {
    MATCH (term)-[:SYNONYM_OF*1..2]-(spelling)
    WHERE spelling <> term
    WITH DISTINCT spelling
    RETURN spelling.display
    ORDER BY spelling.stories DESC, spelling.text
  } AS spellings,
  COLLECT {
    MATCH (term)-[result:TRANSLATES_TO|CORRESPONDS_TO]-(other)
    WITH result, other, startNode(result) = term AS own
    RETURN {
      term: [other.key, other.stream, other.text, other.display, other.stories],
      type: type(result), own: own, result: properties(result)
    }
    ORDER BY type(result) DESC, result.accepted IS NULL, CASE other.text WHEN term.text THEN 0.5 ELSE result.score END DESC,
      CASE WHEN own THEN result.rank END, coalesce(result.story, 0) DESC, other.stories DESC, other.text
  } AS counterparts,
  COLLECT {
    MATCH (no:Correction:Coburst {accepted: false})
    UNWIND [
      [no.stream, no.source, no.targetStream, no.target, no.targetDisplay],
      [no.targetStream, no.target, no.stream, no.source, no.sourceDisplay]
    ] AS pair
    WITH pair
    WHERE pair[0] = term.stream AND pair[1] = term.text
    RETURN pair[2..]
  } AS rejected
