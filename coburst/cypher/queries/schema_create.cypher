// The one constraint and the indexes, which reach only coburst's nodes: a term alone has `display`, a burst `start`.
CREATE CONSTRAINT coburst_key IF NOT EXISTS FOR (node:Coburst) REQUIRE node.key IS UNIQUE;
CREATE INDEX coburst_terms IF NOT EXISTS FOR (term:Coburst) ON (term.text, term.display);
CREATE INDEX coburst_bursts IF NOT EXISTS FOR (burst:Coburst) ON (burst.stream, burst.start);
CREATE INDEX coburst_stories IF NOT EXISTS FOR (story:Coburst) ON (story.stream, story.date);
UNWIND ['coburst_key', 'coburst_terms', 'coburst_bursts', 'coburst_stories'] AS name
CALL db.awaitIndex(name, 86400)
