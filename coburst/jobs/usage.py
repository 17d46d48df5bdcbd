"""Searching a stream's stories for the uses of its names and terms."""

from collections.abc import Iterator

import polars as pl

from coburst.arrays import slices
from coburst.cypher.entities import read_names
from coburst.cypher.graph import Reader
from coburst.cypher.mentions import Mentions
from coburst.cypher.stories import read_keys, read_published
from coburst.cypher.streams import find_stream
from coburst.entities.usage import usage
from coburst.languages import language
from coburst.progress import stage
from coburst.threads import one_ahead

_STORIES_AT_ONCE = 10_000


def stream_usage(graph: Reader, name: str, terms: pl.DataFrame | None = None) -> pl.DataFrame:
    """The `usage` of all its entities, each id a concept, and of some terms: `concept`, `text`, `display`."""
    stream = find_stream(graph, name)
    names = read_names(graph, name).select("text", "display", concept="entity", is_name=True)
    rows = names.select("text", entity="concept").with_row_index("row")
    parts = (
        part.read(graph).join(rows, on=["entity", "text"]).select("story", "row")
        for part in Mentions.stored(graph, name)
    )
    mentions = pl.concat([pl.DataFrame(schema={"story": pl.Int64, "row": pl.UInt32}), *parts])
    if terms is not None:
        others = terms.join(names, on=["concept", "text"], how="anti").with_columns(is_name=False)
        names = pl.concat([names, others.select(names.columns)])
    keys = read_keys(graph, name)

    def batches() -> Iterator[pl.DataFrame]:
        with stage(f"Finding sentences in {name}", len(keys)) as advance:
            runs = slices(len(keys), _STORIES_AT_ONCE)
            for _, stories in one_ahead(lambda run: read_published(graph, keys[run]), runs):
                yield stories
                advance(stories.height)

    return usage(language(stream.language, stream.low_resource), names, mentions, batches())
