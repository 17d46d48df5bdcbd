"""Fitting the bursts of some days into the stream's network, of which their analysis saw only a part."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags
from coburst.loader.bursts import stories_within
from coburst.loader.calendar import Span
from coburst.loader.network import Network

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

    early = _overlaps(fresh.filter("own"), long).filter(start < pl.col("start_stored"))
    early = early.group_by("row", "term", "start").agg(end=pl.col("start_stored").min() - 1)
    fresh = fresh.update(early.with_columns(stories=counted(early, start)), on="row")

    absorbed = _overlaps(fresh.filter("own"), long)
    grown = absorbed.sort("end").unique("key_stored", keep="last").filter(end > pl.col("end_stored"))
    grown = grown.select(
        "end", key="key_stored", stories=pl.col("stories_stored") + counted(grown, pl.col("end_stored") + 1)
    )
    taken = fresh.filter("own").join(absorbed, on="row", how="anti", maintain_order="left")

    overlapped = _overlaps(fresh.filter("own"), stored)["key_stored"]
    gone = pl.col("seen") & (pl.col("own") | pl.col("key").is_in(overlapped.implode()))
    kept = stored.filter(~gone).update(grown, on="key").select(_COLUMNS)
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
