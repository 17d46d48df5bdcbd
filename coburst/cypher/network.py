"""A stream's terms, bursts and edges in the graph. Only what differs from the stored network is written."""

import numpy as np
import polars as pl

from coburst.arrays import positions_in
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.stories import iso_dates
from coburst.decipher.scored import Period, burst_groups
from coburst.loader.network import Network

_TERMS = {"key": pl.Int64, "text": pl.String, "display": pl.String, "stories": pl.Int32}
_BURSTS = {"key": pl.Int64, "end": pl.Date, "stories": pl.Int64, "retired": pl.Boolean}
_EDGES = dict.fromkeys(("first", "second", "weight"), pl.Int64)


def term_keys(stream: str, texts: pl.Series) -> pl.Series:
    return pl.Series("key", keys("term", stream, texts), pl.Int64)


def burst_table(stream: str, network: Network) -> pl.DataFrame:
    """A row per burst: `key`, `text`, `start`, `end` and `stories`."""
    terms, bursts = network.terms, network.bursts
    table = pl.DataFrame(
        {
            "text": terms.table["text"].gather(bursts.term),
            "start": pl.Series(bursts.start).cast(pl.Date),
            "end": pl.Series(bursts.end).cast(pl.Date),
            "stories": bursts.stories,
        }
    )
    names = table["text"] + "\x1f" + table["start"].cast(pl.String)
    return table.with_columns(key=pl.Series(keys("burst", stream, names), dtype=pl.Int64))


def store_terms(transaction: Transaction, stream: str, wanted: pl.DataFrame) -> pl.DataFrame:
    """Give a node to each of these terms (`text`, `display`, `stories`) that lacks one; returns the others.

    A term has a node while it bursts or stands in a result.
    """
    stored = transaction.frame("terms_read", _TERMS, stream=stream)
    new = wanted.select("text", "display", "stories").unique("text").join(stored, on="text", how="anti")
    transaction.write(
        "terms_create", new.with_columns(term_keys(stream, new["text"])).sort("key"), stream=stream
    )
    return stored


def write_network(transaction: Transaction, stream: str, network: Network) -> None:
    terms = network.terms
    stored_terms = store_terms(transaction, stream, terms.table[np.unique(network.bursts.term)])
    current = stored_terms.select("key", "text").join(
        terms.table.select("text", "display", "stories"), on="text"
    )
    transaction.write("terms_update", lacking(current, stored_terms).drop("text"))

    bursts = burst_table(stream, network)
    stored = transaction.frame("bursts_read", _BURSTS, stream=stream)
    new_edges = {}
    for kind, edges in (("co_occurs", network.co_occurs), ("precedes", network.precedes)):
        ends = {"first": bursts["key"].gather(edges.first), "second": bursts["key"].gather(edges.second)}
        wanted = pl.DataFrame({**ends, "weight": edges.weight}, _EDGES)
        existing = transaction.frame(f"{kind}_read", _EDGES, stream=stream)
        transaction.write(f"{kind}_delete", lacking(existing, wanted).drop("weight"))
        new_edges[kind] = lacking(wanted, existing)

    gone = stored.filter(~pl.col("retired")).join(bursts, on="key", how="anti")
    transaction.write("bursts_retire", gone.select("key"))
    kept = bursts.join(stored, on="key", how="semi").select("key", "end", "stories", retired=False)
    transaction.write("bursts_update", lacking(kept, stored).drop("retired"))
    new = bursts.join(stored, on="key", how="anti", maintain_order="left")
    transaction.write(
        "bursts_create", new.with_columns(term=term_keys(stream, new["text"])).sort("key"), stream=stream
    )
    for kind, table in new_edges.items():
        transaction.write(f"{kind}_create", table)
    if gone.height:
        transaction.rows("terms_sweep", stream=stream)


def lacking(wanted: pl.DataFrame, existing: pl.DataFrame) -> pl.DataFrame:
    return wanted.join(existing, on=wanted.columns, how="anti", maintain_order="left")


def burst_periods(graph: Reader, source: Network, target: Network, target_stream: str) -> list[Period]:
    """The source's bursts in groups of similar dates, each with the target's bursts that overlap them."""
    groups, first, last = burst_groups(source.bursts)
    dates = {"from": iso_dates(first), "to": iso_dates(last)}
    longest = int((target.bursts.end - target.bursts.start).max(initial=0))
    locate = positions_in(burst_table(target_stream, target)["key"].to_numpy())
    rows = graph.rows("bursts_overlapping", stream=target_stream, longest=longest, **dates)
    found = {row["period"]: np.sort(locate(row["keys"])) for row in rows}
    # Retired bursts are not in the network.
    return [Period(groups[period], targets[targets >= 0]) for period, targets in sorted(found.items())]
