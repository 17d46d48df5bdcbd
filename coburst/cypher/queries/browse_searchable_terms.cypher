// The terms that have a page worth finding: they burst, or have a translation.
MATCH (term:Term:Coburst)
WHERE term.stream IN $streams AND (
  EXISTS { (term)<-[:OF]-() } OR EXISTS { (term)-[result:TRANSLATES_TO]-() WHERE result.score >= $minScore }
)
RETURN collect(term.stream) AS stream, collect(term.text) AS text, collect(term.display) AS display,
  collect(term.stories) AS stories
