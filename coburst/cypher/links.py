"""Story links and the induced dictionary in the graph."""

import math
from functools import partial
from typing import Any

import polars as pl

from coburst.arrays import Ints
from coburst.cypher.graph import Graph, Reader, Transaction
from coburst.cypher.results import read_corrections
from coburst.cypher.runs import last_run, record_run
from coburst.cypher.stories import iso_dates
from coburst.cypher.streams import delete_in_batches, find_stream, most_results
from coburst.cypher.terms import store_terms, term_keys
from coburst.errors import InputError
from coburst.scores import LIKELY

_LINKS = {
    "source_id": pl.String,
    "target_id": pl.String,
    "score": pl.Float64,
    "rank": pl.Int32,
    "source_date": pl.Date,
    "target_date": pl.Date,
    "source_title": pl.String,
    "target_title": pl.String,
}
_PAIRS = {"source": pl.String, "target": pl.String}
_ENTRY = {"score": pl.Float64, "rank": pl.Int32, "status": pl.String, "name": pl.Boolean, "stories": pl.Int32}
_DICTIONARY = _PAIRS | _ENTRY | {"source_display": pl.String, "target_display": pl.String}


def write_linking(
    graph: Graph,
    source: str,
    target: str,
    links: pl.DataFrame,
    days: tuple[Ints, Ints],
    dictionary: pl.DataFrame | None,
    terms: dict[str, pl.DataFrame],
    settings: dict[str, Any],
) -> None:
    """In one transaction, replace the links of the source's stories of some `days`, and any dictionary.

    If the server's heap is too small for that, the old unlikely links go before it and the new ones come
    after it. So two results never mix, and one is always whole from the score at which exports begin.

    `links` names stories by key. `terms` holds a census of each stream's terms in the dictionary.
    """
    pair = {"source": source, "target": target}
    scope: dict[str, Any] = pair | {"from": iso_dates(days[0]), "to": iso_dates(days[1])}
    most, stored = most_results(graph), graph.rows("same_story_count", **scope)[0]["links"]
    fits = max(stored, links.height) + (0 if dictionary is None else dictionary.height) <= most
    whole = pl.col("score") >= (0 if fits else LIKELY)
    if not fits:
        delete_in_batches(graph, "same_story_delete", most, **scope, below=LIKELY)

    def write(transaction: Transaction) -> None:
        transaction.rows("same_story_delete", **scope, below=math.inf, most=stored)
        transaction.write("same_story_create", links.filter(whole).sort("source"))
        if dictionary is not None:
            replaces = last_run(transaction, "link", source, target) is not None
            if replaces:
                transaction.rows("dictionary_delete", **pair)
            for stream, wanted in terms.items():
                store_terms(transaction, stream, wanted)
            ends = {side: term_keys(stream, dictionary[side]) for side, stream in pair.items()}
            transaction.write("dictionary_create", dictionary.select(*_ENTRY, **ends))
            for stream in terms if replaces else ():
                transaction.rows("terms_sweep", stream=stream)
        record_run(transaction, "link", source, target, settings)

    def add(transaction: Transaction, batch: pl.DataFrame) -> None:
        transaction.write("same_story_create", batch)

    graph.atomically(write)
    for batch in links.filter(~whole).iter_slices(most):
        graph.atomically(partial(add, batch=batch))


def story_links(graph: Reader, source: str, target: str, min_score: float = LIKELY) -> pl.DataFrame:
    """Story links, best first: ids, `score`, `rank`, dates and titles."""
    _require_run(graph, source, target)
    links = graph.frame("same_story_read", _LINKS, source=source, target=target, minScore=min_score)
    return links.sort(-pl.col("score"), "source_id", "rank")


def dictionary(graph: Reader, source: str, target: str, min_score: float = LIKELY) -> pl.DataFrame:
    """The induced dictionary, best first, in the columns of `Linking.dictionary`."""
    _require_run(graph, source, target)
    entries = graph.frame("dictionary_read", _DICTIONARY, source=source, target=target, minScore=min_score)
    # Graphs of schema 1 still hold the entries that were rejected.
    return without_rejected(graph, source, target, entries.sort(-pl.col("score"), "source", "rank"))


def without_rejected(graph: Reader, source: str, target: str, entries: pl.DataFrame) -> pl.DataFrame:
    """A dictionary, best first, without the pairs that the user has rejected."""
    rejected = read_corrections(graph, source, target).filter(~pl.col("accepted"))
    kept = entries.join(rejected, on=list(_PAIRS), how="anti", maintain_order="left")
    return kept.with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("source"))


def deciphered_pairs(graph: Reader, source: str, target: str) -> pl.DataFrame:
    """The `source` and `target` of each likely translation that was mined or accepted."""
    pairs = graph.frame("link_deciphered", _PAIRS, source=source, target=target, minScore=LIKELY)
    return pairs.unique().sort("source", "target")


def _require_run(graph: Reader, source: str, target: str) -> None:
    if last_run(graph, "link", source, target) is None:
        for name in (source, target):
            find_stream(graph, name)
        raise InputError(
            f"'{source}' has not been linked to '{target}' yet. Run: coburst link {source} {target}"
        )
