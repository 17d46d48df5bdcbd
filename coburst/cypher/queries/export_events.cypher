// The events that either of two streams reported.
MATCH (event:Event:Coburst)
WHERE $source IN event.streams OR $target IN event.streams
WITH event, [(event)<-[:REPORTS {first: true}]-(story:Coburst) | story] AS firsts
WITH event, [stream IN [$source, $target] | {
  at: head([at IN range(0, size(event.streams) - 1) WHERE event.streams[at] = stream]),
  first: head([story IN firsts WHERE story.stream = stream])
}] AS sides, COLLECT {
  MATCH (event)-[involves:INVOLVES]->(entity:Entity)
  RETURN entity
  ORDER BY involves.stories DESC, entity.id
} AS entities
RETURN collect(reduce(
  row = [
    event.id, event.title, toString(event.start), toString(event.end), event.stories, event.outlets, event.routine,
    head([(event)-[:FOLLOWS]->(earlier:Coburst) | earlier.id]),
    [entity IN entities | entity.id], [entity IN entities | entity.name]
  ],
  side IN sides | row + [
    event.headlines[side.at], coalesce(event.streamStories[side.at], 0), coalesce(event.streamOutlets[side.at], 0),
    toString(side.first.date), toString(side.first.time), side.first.source, side.first.id
  ]
)) AS rows
