// The commonest translated terms that contain some text.
UNWIND $texts AS text
MATCH (term:Term:Coburst)
WHERE term.text CONTAINS text AND term.stream IN $streams
  AND EXISTS { (term)-[:TRANSLATES_TO|CORRESPONDS_TO]-() }
RETURN term.display AS display, max(term.stories) AS stories
ORDER BY stories DESC, display
LIMIT 8
