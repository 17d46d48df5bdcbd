"""Linking the graph's entities to the user's knowledge base."""

import polars as pl

from coburst.cypher.graph import Reader
from coburst.cypher.knowledge import read_names, read_summary
from coburst.progress import stage


def kb_ids(graph: Reader, entities: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """`id` and `kb_id`, given the entities' `id`, `name` and `type`, and their spellings in all streams."""
    if read_summary(graph) is None:
        return pl.DataFrame(schema={"id": pl.String, "kb_id": pl.String})
    from coburst.entities.knowledge import linked, spelling_keys

    with stage("Linking entities to the knowledge base"):
        # Two pairs of streams may each have found a spelling.
        names = names.group_by("stream", "display", "entity").agg(pl.col("score", "stories").max())
        spellings = spelling_keys(entities, names)
        return linked(spellings, read_names(graph, "key", spellings["key"]))
