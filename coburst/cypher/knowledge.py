"""The user's knowledge base, as tables that belong to no stream."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from coburst.cypher.graph import Graph, Reader
from coburst.cypher.tables import Tables

_TABLES = Tables("knowledge", "")
#: The table that describes the base, and says which of the others are its own.
_SUMMARY = "summary"
_ITEMS_IN_A_PART = 100_000


def read_summary(graph: Reader) -> dict[str, Any] | None:
    if _SUMMARY not in _TABLES.names(graph):
        return None
    return _TABLES.read(graph, _SUMMARY).drop("edition").row(0, named=True)


def read_names(graph: Reader, column: str, wanted: pl.Series) -> pl.DataFrame:
    """All the names of the items that have a `wanted` value in some column: `kb_id` or `key`."""
    parts = []
    for part in _parts(graph, "names"):
        items = part.filter(pl.col(column).is_in(wanted.implode()))
        parts.append(part.join(items, on="kb_id", how="semi"))
    return pl.concat(parts)


def read_labels(graph: Reader, ids: pl.Series) -> pl.DataFrame:
    return pl.concat(part.filter(pl.col("kb_id").is_in(ids.implode())) for part in _parts(graph, "labels"))


def _parts(graph: Reader, kind: str) -> Iterator[pl.DataFrame]:
    start = f"{_TABLES.read(graph, _SUMMARY)['edition'].item()} {kind} "
    return (_TABLES.read(graph, name) for name in _TABLES.names(graph) if name.startswith(start))


def write_base(graph: Graph, summary: dict[str, Any], labels: pl.DataFrame, names: pl.DataFrame) -> None:
    """A part to a transaction, to fit a small heap. The earlier base holds until the summary is replaced.

    `labels` has `kb_id` and `kb_name`. `names` has `kb_id`, `kb_type`, `key` and `is_label`.
    """
    edition, tables = secrets.token_hex(8), {}
    for number, items in enumerate(labels.iter_slices(_ITEMS_IN_A_PART)):
        tables[f"{edition} labels {number}"] = items
        tables[f"{edition} names {number}"] = names.join(items, on="kb_id", how="semi").sort("kb_id")
    tables[_SUMMARY] = pl.DataFrame([summary | {"edition": edition}])
    for name, table in tables.items():
        with graph.transaction() as transaction:
            _TABLES.write(transaction, name, table)
    _delete(graph, sorted(set(_TABLES.names(graph)).difference(tables)))


def delete_base(graph: Graph) -> None:
    _delete(graph, sorted(_TABLES.names(graph), key=lambda name: name != _SUMMARY))


def _delete(graph: Graph, names: Sequence[str]) -> None:
    for name in names:
        with graph.transaction() as transaction:
            _TABLES.keep_only(transaction, set(_TABLES.names(transaction)) - {name})
