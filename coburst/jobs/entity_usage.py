"""How the outlets print one entity's name."""

from typing import cast

import polars as pl

from coburst.cypher.entity_records import Entity, entity_key
from coburst.cypher.graph import Reader
from coburst.cypher.page_records import PrintedSpelling, Usage
from coburst.cypher.stories import read_published
from coburst.cypher.streams import find_stream
from coburst.entities.usage import usage
from coburst.languages import language

#: Of each stream. Keys are hashes, so the lowest are a fair sample.
_MOST_READ = 400


def entity_usage(graph: Reader, entity: Entity) -> Usage:
    found: Usage = {"read": 0, "stories": 0, "spellings": []}
    for row in graph.rows("browse_entity_stories", key=entity_key(entity.id)):
        stream, keys = find_stream(graph, row["stream"]), sorted(row["keys"])[:_MOST_READ]
        own = [(each.text, each.display) for each in entity.spellings if each.stream == stream.name]
        if not own:
            continue
        spellings = pl.DataFrame(own, ["text", "display"], orient="row")
        printed = usage(
            language(stream.language, stream.low_resource),
            spellings.with_columns(concept=pl.lit(entity.id), is_name=False),
            pl.DataFrame(schema={"story": pl.Int64, "row": pl.UInt32}),
            [read_published(graph, keys)],
        ).sort(-pl.col("stories"), "spelling")
        rows = printed.select("text", "stories", "outlets", stream=pl.lit(stream.name), printed="spelling")
        found["spellings"] += cast(list[PrintedSpelling], rows.to_dicts())
        found["read"] += len(keys)
        found["stories"] += len(row["keys"])
    return found
