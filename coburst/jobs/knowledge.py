"""The user's knowledge base: loading it, removing it, and finding what it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import polars as pl

from coburst.cypher import knowledge as stored
from coburst.cypher.entities import read_entities, read_names
from coburst.cypher.graph import ALL_RESULTS, Graph, Reader
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import tidy
from coburst.entities.knowledge import item_keys
from coburst.entities.usage import CONTEXT
from coburst.errors import InputError
from coburst.jobs.entities import refresh
from coburst.jobs.usage import stream_usage
from coburst.languages.name_keys import name_keys
from coburst.paths import FilePath
from coburst.progress import stage
from coburst.readers.knowledge import Layout, read_base

_NAMESAKES_SHOWN = 10


@dataclass(frozen=True)
class KnowledgeBase:
    files: list[str]
    loaded: date
    items: int
    #: Labels and aliases.
    names: int
    #: The items of a type that coburst knows.
    typed: int
    #: The graph's entities, and those of them that have a kbId.
    entities: int
    linked: int


def load_base(graph: Graph, paths: Sequence[FilePath], layout: Layout) -> KnowledgeBase:
    with stage("Reading the knowledge base"):
        base = read_base(paths, layout)
        items = base.items.select(kb_id="id", kb_name="name", kb_type="type")
        names = item_keys(base.names)
        del base
        names = names.join(items.drop("kb_name"), on="kb_id")
    summary: dict[str, Any] = {"files": [tidy(Path(path).name) for path in paths], "loaded": date.today()}
    summary |= {"items": items.height, "names": names.height, "typed": items["kb_type"].count()}
    with graph.writing(ALL_RESULTS):
        with stage("Storing the knowledge base"):
            stored.write_base(graph, summary, items.drop("kb_type"), names)
        refresh(graph)
        return _described(graph, summary)


def remove_base(graph: Graph) -> bool:
    with graph.writing(ALL_RESULTS):
        was_loaded = stored.read_summary(graph) is not None
        stored.delete_base(graph)
        refresh(graph)
    return was_loaded


def loaded_base(graph: Reader) -> KnowledgeBase | None:
    summary = stored.read_summary(graph)
    return _described(graph, summary) if summary else None


def _described(graph: Reader, summary: dict[str, Any]) -> KnowledgeBase:
    ids = read_entities(graph)["kb_id"]
    return KnowledgeBase(**summary, entities=len(ids), linked=ids.count())


def missing_aliases(
    graph: Reader, entities: pl.DataFrame, streams: Sequence[str], min_score: float
) -> pl.DataFrame:
    """The spellings in the news of linked entities, which their items do not have."""
    _check_loaded(graph)
    linked = entities.select("kb_id", "entity", "type").drop_nulls("kb_id")
    used = _spellings(graph, streams).join(linked, on="entity").filter(pl.col("score") >= min_score)
    used = used.with_columns(key=name_keys(used["spelling"]))
    lacking = used.join(stored.read_names(graph, "kb_id", used["kb_id"]), on=["kb_id", "key"], how="anti")
    lacking = lacking.join(stored.read_labels(graph, lacking["kb_id"]), on="kb_id", how="left")
    return (
        lacking.rename({"spelling": "alias"})
        .select(
            "kb_id",
            "kb_name",
            "alias",
            "language",
            "entity",
            "type",
            "score",
            "stories",
            "first",
            "outlets",
            *CONTEXT,
        )
        .sort(-pl.col("stories"), "kb_id", "alias", "language", "entity")
        .unique(["kb_id", "alias", "language"], keep="first", maintain_order=True)
    )


def missing_entities(graph: Reader, entities: pl.DataFrame, streams: Sequence[str]) -> pl.DataFrame:
    """The entities without a kbId. Those for which the base has `candidates` come last."""
    _check_loaded(graph)
    lacking = entities.filter(pl.col("kb_id").is_null()).drop("kb_id", "former_ids")
    used = _spellings(graph, streams).sort(-pl.col("stories"), "spelling")
    keys = (
        lacking.select("entity", name=pl.concat_list("name", "source_name", "target_name"))
        .explode("name")
        .drop_nulls()
    )
    keys = keys.select("entity", key=name_keys(keys["name"]))
    namesakes = keys.join(stored.read_names(graph, "key", keys["key"]), on="key").group_by("entity")
    candidates = namesakes.agg(candidates=pl.col("kb_id").unique().sort().head(_NAMESAKES_SHOWN))
    return (
        lacking.join(candidates, on="entity", how="left")
        .join(used.select("entity", *CONTEXT).unique("entity", keep="first"), on="entity", how="left")
        .sort(pl.col("candidates").is_not_null(), -pl.col("stories"), "entity")
    )


def _spellings(graph: Reader, streams: Sequence[str]) -> pl.DataFrame:
    return pl.concat(
        stream_usage(graph, name)
        .rename({"concept": "entity"})
        .join(read_names(graph, name).select("entity", "text", "score"), on=["entity", "text"])
        .with_columns(language=pl.lit(find_stream(graph, name).language))
        for name in streams
    )


def _check_loaded(graph: Reader) -> None:
    if stored.read_summary(graph) is None:
        raise InputError("There is no knowledge base. Load one: coburst kb load FILE")
