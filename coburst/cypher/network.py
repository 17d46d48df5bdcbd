"""A stream's bursts and edges in the graph. Only what differs from the stored network is written."""

from itertools import chain

import numpy as np
import polars as pl

from coburst.arrays import positions_in
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.stories import date_bounds, iso_dates
from coburst.cypher.terms import store_terms, term_keys
from coburst.decipher.scored import Period, burst_groups
from coburst.loader.bursts import Bursts
from coburst.loader.calendar import Ranges, Span
from coburst.loader.network import Edges, Network
from coburst.loader.splice import splice
from coburst.loader.terms import Terms

_BURSTS = {"key": pl.Int64, "text": pl.String, "start": pl.Date, "end": pl.Date, "stories": pl.Int64}
_EDGES = dict.fromkeys(("first", "second", "weight"), pl.Int64)
_DAYS = pl.col("start", "end")


def burst_keys(stream: str, texts: pl.Series, starts: pl.Series) -> pl.Series:
    return keys("burst", stream, texts + "\x1f" + starts.cast(pl.Date).cast(pl.String))


def write_network(
    transaction: Transaction, stream: str, network: Network, span: Span, census: pl.DataFrame
) -> tuple[int, int]:
    """Splice a span's network into the stream's. Returns how many bursts and edges the stream gains."""
    found = _read_bursts(transaction, stream, span.read)
    stored = found.filter(~pl.col("retired")).drop("retired")
    spliced = splice(network, _keyed(stream, network), stored, span)
    new_edges, gained = {}, {}
    for kind, edges in (("co_occurs", network.co_occurs), ("precedes", network.precedes)):
        ends = {"first": spliced.keys.gather(edges.first), "second": spliced.keys.gather(edges.second)}
        wanted = pl.DataFrame({**ends, "weight": edges.weight}, _EDGES)
        wanted = wanted.filter(spliced.taken[edges.first] | spliced.taken[edges.second]).drop_nulls()
        wanted = wanted.unique(["first", "second"], keep="first", maintain_order=True)
        existing = transaction.frame(f"{kind}_read", _EDGES, keys=stored["key"].to_list()).filter(
            pl.any_horizontal(pl.col("first", "second").is_in(spliced.replaced.implode()))
        )
        transaction.write(f"{kind}_delete", lacking(existing, wanted).drop("weight"))
        new_edges[kind], gained[kind] = lacking(wanted, existing), wanted.height - existing.height

    gone = found.join(spliced.bursts, on="key", how="anti")
    transaction.write("bursts_retire", gone.select("key"))
    changed = lacking(spliced.bursts, stored).with_columns(_DAYS.cast(pl.Date))
    transaction.write("bursts_update", changed.join(found, "key", "semi").select("key", "end", "stories"))
    new = changed.join(found, on="key", how="anti")
    store_terms(transaction, stream, census.join(new, on="text", how="semi"))
    transaction.write(
        "bursts_create", new.with_columns(term=term_keys(stream, new["text"])).sort("key"), stream=stream
    )
    _create_co_occurs(transaction, new_edges["co_occurs"])
    transaction.write("precedes_create", new_edges["precedes"])
    transaction.write("terms_release", term_keys(stream, gone["text"].unique()).to_frame())
    return spliced.bursts.height - stored.height, gained["co_occurs"]


def read_network(graph: Reader, stream: str, terms: Terms, days: Ranges) -> Network:
    """The stored bursts of these terms that meet some days, and their co-occurrence edges."""
    stored = _read_bursts(graph, stream, days).filter(~pl.col("retired"))
    stored = stored.with_columns(term=terms.numbers(stored["text"]))
    stored = stored.filter(pl.col("term") >= 0).sort("term", "start")
    edges = graph.frame("co_occurs_read", _EDGES, keys=stored["key"].to_list())
    locate = positions_in(stored["key"].to_numpy())
    first, second = (locate(edges[end].to_numpy()) for end in ("first", "second"))
    known, none = second >= 0, np.empty(0, np.int32)
    return Network(
        terms,
        Bursts(*(stored[name].to_numpy() for name in ("term", "start", "end", "stories"))),
        Edges(first[known], second[known], edges["weight"].to_numpy()[known]),
        Edges(none, none, none),
    )


def burst_periods(graph: Reader, source: Network, target: Network, target_stream: str) -> list[Period]:
    """The source's bursts in groups of similar dates, each with the target's bursts that overlap them."""
    groups, first, last = burst_groups(source.bursts)
    if not groups:
        return []
    starts, ends = iso_dates(first), iso_dates(last)
    dates = {"from": starts, "to": ends, "first": min(starts), "last": max(ends)}
    locate = positions_in(_keyed(target_stream, target)["key"].to_numpy())
    rows = graph.rows("bursts_overlapping", stream=target_stream, **dates)
    found = {row["period"]: np.sort(locate(np.fromiter(chain(*row["keys"]), np.int64))) for row in rows}
    # Retired bursts are not in the network.
    return [Period(groups[period], targets[targets >= 0]) for period, targets in sorted(found.items())]


def lacking(wanted: pl.DataFrame, existing: pl.DataFrame) -> pl.DataFrame:
    return wanted.join(existing, on=wanted.columns, how="anti", nulls_equal=True, maintain_order="left")


def _create_co_occurs(transaction: Reader, edges: pl.DataFrame) -> None:
    ends, places = np.unique(edges.select("first", "second").to_numpy(), return_inverse=True)
    first, second = places.reshape(-1, 2).T.tolist()
    weight = edges["weight"].to_list()
    transaction.rows("co_occurs_create", keys=ends.tolist(), first=first, second=second, weight=weight)


def _keyed(stream: str, network: Network) -> pl.DataFrame:
    table = network.table
    return table.with_columns(burst_keys(stream, table["text"], table["start"]))


def _read_bursts(graph: Reader, stream: str, days: Ranges) -> pl.DataFrame:
    found = graph.frame("bursts_read", _BURSTS | {"retired": pl.Boolean}, stream=stream, **date_bounds(days))
    found = found.with_columns(_DAYS.cast(pl.Int32))
    return found.filter(days.meet(found["start"].to_numpy(), found["end"].to_numpy()))
