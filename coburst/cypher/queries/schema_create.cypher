// The one constraint, which reaches only coburst's nodes, and the indexes of its temporal queries.
CREATE CONSTRAINT coburst_key IF NOT EXISTS FOR (node:Coburst) REQUIRE node.key IS UNIQUE;
CREATE INDEX coburst_term_text IF NOT EXISTS FOR (term:Term) ON (term.text);
CREATE INDEX coburst_burst_start IF NOT EXISTS FOR (burst:Burst) ON (burst.stream, burst.start);
CREATE INDEX coburst_story_date IF NOT EXISTS FOR (story:Story) ON (story.stream, story.date);
CALL db.awaitIndexes()
