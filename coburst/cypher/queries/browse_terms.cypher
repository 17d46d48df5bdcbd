// Terms, each with its printed forms, bursts, entities and translations.
UNWIND $keys AS key
MATCH (term:Coburst {key: key})
RETURN collect(term {
  .stream, .text, .display, .stories,
  printed: COLLECT { MATCH (term)-[mention:MENTIONED_IN]->() WHERE mention.printed <> term.display RETURN DISTINCT mention.printed },
  bursts: COLLECT {
    MATCH (term)<-[:OF]-(burst)
    WHERE burst.retired IS NULL
    RETURN burst {.stories, start: toString(burst.start), end: toString(burst.end)}
    ORDER BY burst.start
  },
  entities: COLLECT {
    MATCH (term)-[:NAMES]->(entity:Entity)
    RETURN entity {.id, .name, .type}
    ORDER BY entity.stories DESC, entity.id
    LIMIT 12
  },
  translations: COLLECT {
    MATCH (term)-[result:TRANSLATES_TO]-(other)
    WHERE result.score >= $minScore
    WITH term, result, other, startNode(result) = term AS own
    RETURN other {
      .stream, .text, .stories, display: coalesce(CASE WHEN own THEN result.preferred END, other.display),
      own: own, score: result.score, first_seen: toString(result.firstSeen), first_found: toString(result.firstFound),
      origin: CASE WHEN result.accepted THEN 'accepted' WHEN result.seed THEN 'seed' ELSE 'mined' END,
      clues: result {.sound, .translation, .neighbour, .burst, .story, .gloss}
    }
    ORDER BY result.accepted IS NULL, CASE other.text WHEN term.text THEN 0.5 ELSE round(result.score, 1) END DESC,
      CASE WHEN own THEN result.rank END, coalesce(result.story, 0) DESC, other.stories DESC, other.text
  }
}) AS terms
