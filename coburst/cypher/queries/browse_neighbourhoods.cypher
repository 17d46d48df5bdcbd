// Bursts, each with its event, the bursts aligned with it, and its strongest neighbours with those aligned with them.
UNWIND $keys AS key
MATCH (burst:Coburst {key: key})
RETURN collect(burst {
  .stream, .text, .stories, start: toString(burst.start), end: toString(burst.end),
  event: head([(burst)-[:ABOUT]->(event) | event {.id, .title}]),
  aligned: COLLECT {
    MATCH (burst)-[result:ALIGNS_WITH]-(other)
    WHERE result.score >= 0.5
    RETURN other {.stream, .text, start: toString(other.start), score: result.score, sense: result.sense}
    ORDER BY result.score DESC, other.stories DESC
  },
  neighbours: COLLECT {
    MATCH (burst)-[edge:CO_OCCURS]-(near)
    WITH near, edge.weight AS weight
    ORDER BY weight DESC, near.key
    LIMIT $neighbours
    RETURN near {
      .text, display: head([(near)-[:OF]->(term) | term.display]), start: toString(near.start), weight: weight,
      aligned: [(near)-[result:ALIGNS_WITH]-(other) WHERE result.score >= 0.5 | other.text]
    }
  }
}) AS bursts
