// Some bursts, each with its term as printed, its event, and the bursts that are likely aligned with it.
UNWIND $keys AS key
MATCH (burst:Coburst {key: key})-[:OF]->(term)
RETURN collect([
  key, burst.stream, burst.text, term.display, toString(burst.start), toString(burst.end), burst.stories,
  head([(burst)-[:ABOUT]->(event) | event {.id, .title}]),
  [(burst)-[result:ALIGNS_WITH]-(other) WHERE result.score >= 0.5 | other {.stream, .text, start: toString(other.start), score: result.score}]
]) AS bursts
