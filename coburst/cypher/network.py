"""A stream's bursts and edges in the graph. Days count from 1970-01-01."""

from itertools import chain

import numpy as np
import polars as pl

from coburst.arrays import Ints
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.stories import date_ranges

EDGES = pl.Schema(dict.fromkeys(("first", "second", "weight"), pl.Int64))
_BURSTS = {"key": pl.Int64, "text": pl.String, "start": pl.Date, "end": pl.Date, "stories": pl.Int64}


def burst_keys(stream: str, texts: pl.Series, starts: pl.Series) -> pl.Series:
    return keys("burst", stream, texts + "\x1f" + starts.cast(pl.Date).cast(pl.String))


def read_bursts(graph: Reader, stream: str, first: Ints, last: Ints) -> pl.DataFrame:
    """Those from the earliest `first` day to the latest `last`, and whether each is `retired`."""
    columns = _BURSTS | {"retired": pl.Boolean}
    found = graph.frame("bursts_read", columns, stream=stream, **date_ranges(first, last))
    return found.with_columns(pl.col("start", "end").cast(pl.Int32))


def read_edges(graph: Reader, kind: str, bursts: pl.Series) -> pl.DataFrame:
    """The edges of a kind, co_occurs or precedes, that start at the bursts with these keys."""
    return graph.frame(f"{kind}_read", EDGES, keys=bursts.to_list())


def create_edges(transaction: Transaction, co_occurs: pl.DataFrame, precedes: pl.DataFrame) -> None:
    ends, places = np.unique(co_occurs.select("first", "second").to_numpy(), return_inverse=True)
    first, second = places.reshape(-1, 2).T.tolist()
    weight = co_occurs["weight"].to_list()
    transaction.rows("co_occurs_create", keys=ends.tolist(), first=first, second=second, weight=weight)
    transaction.write("precedes_create", precedes)


def bursts_overlapping(graph: Reader, stream: str, first: Ints, last: Ints) -> dict[int, Ints]:
    """By the number of each period, the keys of the stream's bursts that share a day with it."""
    dates = date_ranges(first, last)
    rows = graph.rows(
        "bursts_overlapping", stream=stream, first=min(dates["from"]), last=max(dates["to"]), **dates
    )
    return {row["period"]: np.fromiter(chain(*row["keys"]), np.int64) for row in rows}


def lacking(wanted: pl.DataFrame, existing: pl.DataFrame) -> pl.DataFrame:
    return wanted.join(existing, on=wanted.columns, how="anti", nulls_equal=True, maintain_order="left")
