"""What must hold of the entities in any graph."""

from analyst.shell import cypher

from coburst.cypher.entities import read_entities, read_names
from coburst.cypher.mentions import read_mentions

_ENTITIES = """
MATCH (entity:Entity)
OPTIONAL MATCH (story:Story)-[:MENTIONS]->(entity)
WITH entity, count(story) AS stories, min(story.date) AS first, max(story.date) AS last
WHERE [entity.stories, entity.first, entity.last] = [stories, first, last] OR stories + entity.stories = 0
RETURN entity.id, entity.name, entity.type, entity.kbId, entity.stories
"""


def check_entities(coburst):
    """The nodes count their mentions, and the relationships are those of the tables that mirror them."""
    graph = coburst.graph
    assert sorted(cypher(coburst, _ENTITIES)) == sorted(read_entities(graph).drop("first", "last").rows())
    assert not cypher(coburst, "MATCH (:Coburst)-[:MENTIONS|NAMES|MERGED_INTO]->(end:!Entity) RETURN end.id")
    for stream in (each.name for each in coburst.streams()):
        for kind, start, table in (
            ("MENTIONS", "key", read_mentions(graph, stream, 0, 10**5).select("story", "entity").unique()),
            ("NAMES", "text", read_names(graph, stream).select("text", "entity")),
        ):
            query = f"MATCH (start {{stream: $stream}})-[:{kind}]->(entity) RETURN start.{start}, entity.id"
            assert sorted(cypher(coburst, query, stream=stream)) == sorted(table.rows())
