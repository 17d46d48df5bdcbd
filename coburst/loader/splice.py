"""Fitting the bursts that were just found in some days among those that are stored for the whole stream.

Say that "quake" is stored as bursting from 1 February to 9 March, and that only March has been read again,
where it now bursts from the 1st to the 10th. The stored burst stays, with its edges, and ends a day later.
A stored burst that lies wholly within the days read is simply replaced.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags
from coburst.loader.bursts import stories_within
from coburst.loader.calendar import Span
from coburst.loader.network import Edges, Network

_COLUMNS = ("key", "text", "start", "end", "stories")


@dataclass(frozen=True)
class Splice:
    #: What takes the place of the stored bursts, in the same columns.
    bursts: pl.DataFrame
    #: For each fresh burst, the key of the one that stands for it there, or null.
    keys: pl.Series
    #: For each fresh burst, whether its edges are to be stored.
    taken: Flags
    #: The keys of the stored bursts whose edges are not to be kept.
    replaced: pl.Series

    def edges(self, fresh: Edges) -> pl.DataFrame:
        """Those to store, with the keys of their `first` and `second` bursts."""
        ends = {"first": self.keys.gather(fresh.first), "second": self.keys.gather(fresh.second)}
        edges = pl.DataFrame({**ends, "weight": fresh.weight})
        edges = edges.filter(self.taken[fresh.first] | self.taken[fresh.second]).drop_nulls()
        return edges.unique(list(ends), keep="first", maintain_order=True)


def splice(network: Network, fresh: pl.DataFrame, stored: pl.DataFrame, span: Span) -> Splice:
    """`fresh` are the network's bursts, and `stored` those of the stream that meet the days read.

    Both have `key`, `text`, `start`, `end` and `stories`. Bursts that meet the span's own days are replaced,
    except that a stored one which goes on beyond the days read can only grow longer.
    """
    start, end, stories = pl.col("start"), pl.col("end"), pl.col("stories")

    def meet_own(bursts: pl.DataFrame) -> pl.Series:
        return pl.Series(span.own.meet(bursts["start"].to_numpy(), bursts["end"].to_numpy()))

    def counted(bursts: pl.DataFrame, first: pl.Expr) -> pl.Series:
        terms, (term, since, until) = network.terms, bursts.select("term", first, "end").to_numpy().T
        within = stories_within(terms.mentions, term, since, until, terms.corpus.days, terms.originals)
        return pl.Series(np.diff(within.indptr), dtype=pl.Int64)

    fresh = fresh.with_row_index("row").with_columns(own=meet_own(fresh), term=network.bursts.term)
    seen = span.read.hold(stored["start"].to_numpy(), stored["end"].to_numpy())
    stored = stored.with_columns(own=meet_own(stored), seen=seen)
    long = stored.filter(~pl.col("seen"))

    # A fresh burst that begins before a long stored one keeps only its days before that one.
    early = _overlaps(fresh.filter("own"), long).filter(start < pl.col("start_stored"))
    early = early.group_by("row", "term", "start").agg(end=pl.col("start_stored").min() - 1)
    fresh = fresh.update(early.with_columns(stories=counted(early, start)), on="row")

    # Any other that overlaps a long one becomes part of it, and may move its end.
    absorbed = _overlaps(fresh.filter("own"), long)
    grown = absorbed.sort("end").unique("key_stored", keep="last").filter(end > pl.col("end_stored"))
    grown = grown.select(
        "end", key="key_stored", stories=pl.col("stories_stored") + counted(grown, pl.col("end_stored") + 1)
    )
    taken = fresh.filter("own").join(absorbed, on="row", how="anti", maintain_order="left")

    overlapped = _overlaps(fresh.filter("own"), stored)["key_stored"]
    gone = pl.col("seen") & (pl.col("own") | pl.col("key").is_in(overlapped.implode()))
    kept = stored.filter(~gone).update(grown, on="key").select(_COLUMNS)
    # An edge to a fresh burst that is not stored goes to the stored one that it overlaps.
    stand_ins = _overlaps(fresh, kept).sort(stories, "start_stored").unique("row", keep="last")
    keys = pl.concat([stand_ins.select("row", key="key_stored"), taken.select("row", "key")])
    keys = fresh.select("row").join(keys.unique("row", keep="last"), "row", "left", maintain_order="left")
    return Splice(
        pl.concat([kept, taken.select(_COLUMNS)]),
        keys["key"],
        fresh["row"].is_in(taken["row"].implode()).to_numpy(),
        stored.filter(gone)["key"],
    )


def _overlaps(fresh: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
    """Each fresh burst beside each stored one of the same term that it shares a day with."""
    both = fresh.join(stored, on="text", suffix="_stored")
    return both.filter(pl.col("start") <= pl.col("end_stored"), pl.col("end") >= pl.col("start_stored"))
