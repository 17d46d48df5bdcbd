// A stream's stored terms.
MATCH (term:Term:Coburst {stream: $stream})
RETURN collect(term.key) AS key, collect(term.text) AS text, collect(term.display) AS display,
  collect(term.stories) AS stories
