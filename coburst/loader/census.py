"""How many stories mention each term of a stream: the sum of a census for each volume, and a recent one."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints
from coburst.loader.calendar import Calendar, Span
from coburst.loader.terms import Terms

CENSUS = pl.Schema({"text": pl.String(), "display": pl.String(), "stories": pl.Int32()})


def volume_census(terms: Terms, span: Span) -> pl.DataFrame:
    return _census(terms, _counts(terms, span.own.hold(terms.corpus.days)))


def recent_census(terms: Terms, calendar: Calendar, settled: pl.DataFrame) -> pl.DataFrame:
    """What to add to the `settled` counts. Late stories count only where they prove those too low."""
    on_new_days = _counts(terms, np.isin(terms.corpus.days, calendar.new_days))
    return _census(terms, np.maximum(on_new_days, terms.column("stories") - counts_in(settled, terms)))


def summed(censuses: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """A term is displayed as it is where it has most stories."""
    parts = list(censuses) or [CENSUS.to_frame()]
    if len(parts) == 1:
        return parts[0]
    stories = pl.col("stories")
    return pl.concat(parts).group_by("text").agg(pl.col("display").get(stories.arg_max()), stories.sum())


def counts_in(census: pl.DataFrame, terms: Terms) -> Ints:
    """[term]."""
    found = terms.table.select("text").join(census, on="text", how="left", maintain_order="left")
    return found["stories"].fill_null(0).to_numpy()


def _counts(terms: Terms, stories: Flags) -> Ints:
    return np.asarray(terms.mentions @ (stories & terms.originals).astype(np.float32), np.int32)


def _census(terms: Terms, counts: Ints) -> pl.DataFrame:
    return terms.table.select("text", "display", stories=pl.Series(counts, dtype=pl.Int32)).filter(counts > 0)
