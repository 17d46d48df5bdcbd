"""A stream's days, and which of them are analysed together.

A stream is analysed in volumes, so that memory does not grow with its length. Days whose stories changed
since their volume was analysed are unsettled. While they are few, only the days around them are analysed.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from math import ceil

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints

#: A full volume: about a year of a few news sites. One is split when it is `_OVERFULL` times that.
VOLUME_STORIES, VOLUME_TOKENS = 120_000, 20_000_000
_OVERFULL = 1.75
#: A stream with fewer stories is analysed whole after every change, for that is quick.
SMALL_STREAM = 20_000
#: Shares of a volume's days: the margin on each side of what is analysed, and the least that is.
_MARGIN, _SHORTEST = 1 / 60, 1 / 18
#: The most that the days around the unsettled ones may hold, as a share of the largest volume.
_MOST_RECENT = 1 / 8

_SCHEMA = {"day": pl.Int32} | dict.fromkeys(("stories", "tokens", "digest", "volume", "settled"), pl.Int64)
_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Ranges:
    """Ascending runs of days, counted from 1970-01-01. Both ends are included."""

    first: Ints
    last: Ints

    @staticmethod
    def of(first: Ints, last: Ints) -> "Ranges":
        """From runs in any order, which may overlap."""
        first, last = np.sort(first), np.sort(last)
        apart = np.flatnonzero(first[1:] > last[:-1] + 1)
        return Ranges(np.append(first[:1], first[apart + 1]), np.append(last[apart], last[-1:]))

    def __or__(self, other: "Ranges") -> "Ranges":
        return Ranges.of(np.append(self.first, other.first), np.append(self.last, other.last))

    def meet(self, start: Ints, end: Ints) -> Flags:
        """Whether each period has a day in these."""
        return np.searchsorted(self.first, end, "right") > np.searchsorted(self.last, start)

    def hold(self, start: Ints, end: Ints | None = None) -> Flags:
        """Whether each period, or each day, lies wholly within these."""
        last = start if end is None else end
        return np.searchsorted(self.first, start, "right") > np.searchsorted(self.last, last)

    def cut_at(self, starts: Iterable[int]) -> list["Ranges"]:
        """From its first day to its last, in parts of which all but the first begin on these days."""
        days = [self.first[0], *starts, self.last[-1] + 1]
        return [Ranges(np.array([start]), np.array([stop - 1])) for start, stop in pairwise(days)]


ALWAYS = Ranges(np.array([(date.min - _EPOCH).days]), np.array([(date.max - _EPOCH).days]))


@dataclass(frozen=True)
class Span:
    """The days that an analysis answers for, and all those that it reads."""

    own: Ranges
    read: Ranges
    #: A volume is known by its first day with stories. None for the unsettled days.
    volume: int | None = None


@dataclass(frozen=True)
class Calendar:
    """A row per `day`: its `stories`, their `tokens` and a `digest` of them, and the `volume` that it is in.

    `settled` is the digest as it was when that volume was analysed.
    """

    table: pl.DataFrame

    @staticmethod
    def empty() -> "Calendar":
        return Calendar(pl.DataFrame(schema=_SCHEMA))

    def changed(self, added: pl.DataFrame, removed: pl.DataFrame) -> "Calendar":
        """With stories that came and went, each given by its `date`, `size` in tokens, and `digest`."""
        rows = [
            stories.select("digest", day="date", stories=sign, tokens=sign * pl.col("size"))
            for stories, sign in ((added, 1), (removed, -1))
        ]
        both = pl.concat([self.table, *(each.cast(pl.Int64) for each in rows)], how="diagonal_relaxed")
        days = both.group_by("day").agg(
            pl.col("stories", "tokens").sum(),
            pl.col("digest").bitwise_xor(),
            pl.col("volume", "settled").max(),
        )
        return Calendar(days.cast(pl.Schema(_SCHEMA)).sort("day"))

    def within(self, days: Ranges) -> "Calendar":
        return Calendar(self.table.filter(days.hold(self.table["day"].to_numpy())))

    @property
    def days(self) -> Ints:
        """Those that have stories."""
        return self.table.filter(pl.col("stories") > 0)["day"].to_numpy()

    @property
    def ends(self) -> tuple[date, date]:
        """The dates of its first and last stories."""
        first, last = self.days[[0, -1]].astype("datetime64[D]").tolist()
        return first, last

    @property
    def stories(self) -> int:
        return int(self.table["stories"].sum())

    @property
    def digest(self) -> int:
        return int(np.bitwise_xor.reduce(self.table["digest"].to_numpy()))

    @property
    def unsettled(self) -> Ints:
        return self.table.filter(pl.col("digest").ne_missing(pl.col("settled")))["day"].to_numpy()

    @property
    def new_days(self) -> Ints:
        """Those that no volume's analysis has seen at all."""
        return self.table.filter(pl.col("settled").is_null())["day"].to_numpy()

    def settled_digest(self, days: Ranges) -> int:
        """Changes whenever a volume that meets these days is analysed again."""
        volumes = self.within(days).table["volume"].drop_nulls()
        settled = self.table.filter(pl.col("volume").is_in(volumes.implode()))["settled"].drop_nulls()
        return int(np.bitwise_xor.reduce(settled.to_numpy()))

    def near(self, days: Ints, window: int) -> Ranges:
        """Its days that are at most `window` from one of the given ones."""
        return self._runs(Ranges.of(days - window, days + window).hold(self.table["day"].to_numpy()))

    def recent(self) -> Span | None:
        """The unsettled days with those around them, unless their whole volumes had better be analysed."""
        if not len(unsettled := self.unsettled) or self.stories < SMALL_STREAM:
            return None
        volumes = self.table["volume"].drop_nulls()
        length = len(volumes) / max(1, volumes.n_unique())
        read = self._around(unsettled, ceil(_MARGIN * length), ceil(_SHORTEST * length))
        own = self._runs(np.isin(self.table["day"].to_numpy(), unsettled))
        return Span(own, read) if self.are_few(read) else None

    def are_few(self, days: Ranges) -> bool:
        """Whether these days hold little, beside a settled volume."""
        volumes = self.table.drop_nulls("settled").group_by("volume").agg(pl.col("stories").sum())
        return self.within(days).stories <= _MOST_RECENT * max(volumes["stories"], default=0)

    def bound(self) -> "Calendar":
        """With every day in a volume: a new day joins its neighbour's, and an overfull one is split."""
        volume, parts = pl.col("volume").forward_fill().backward_fill().fill_null(0), []
        for table in self.table.with_columns(volume).partition_by("volume"):
            split = Calendar(table).split()
            for part in split if len(split) == 1 else map(Calendar.unsettling, split):
                first = part.days[0] if part.stories else part.table["day"][0]
                parts.append(part.table.with_columns(volume=pl.lit(first, pl.Int64)))
        return Calendar(pl.concat(parts))

    def split(self) -> list["Calendar"]:
        """Itself, or equal parts of at most a full volume if it is overfull. A day is never split."""
        fullness = max(
            (self.table["stories"] / VOLUME_STORIES, self.table["tokens"] / VOLUME_TOKENS), key=pl.Series.sum
        ).to_numpy()
        if (total := fullness.sum()) <= _OVERFULL:
            return [self]
        part = ((fullness.cumsum() - fullness / 2) / total * ceil(total)).astype(int).clip(0, ceil(total) - 1)
        return [Calendar(self.table.filter(part == each)) for each in np.unique(part)]

    def volumes(self) -> list[Span]:
        """Those of a calendar that is `bound`. Their margins let a burst run on from one into the next."""
        parts = {each["volume"][0]: each["day"].to_numpy() for each in self.table.partition_by("volume")}
        return [
            Span(Ranges(days[:1], days[-1:]), self._around(days, ceil(_MARGIN * len(days))), volume)
            if len(parts) > 1
            else Span(ALWAYS, ALWAYS, volume)
            for volume, days in parts.items()
        ]

    def settling(self, days: Ranges) -> "Calendar":
        """As it is once the volume of these days has been analysed."""
        own = pl.lit(pl.Series(days.hold(self.table["day"].to_numpy())))
        table = self.table.with_columns(settled=pl.when(own).then("digest").otherwise("settled"))
        return replace(self, table=table.filter(~own | (pl.col("stories") > 0)))

    def unsettling(self) -> "Calendar":
        return Calendar(self.table.with_columns(settled=pl.lit(None, pl.Int64)))

    def _around(self, wanted: Ints, margin: int, shortest: int = 0) -> Ranges:
        """Some days, and so many days with stories on each side; at least `shortest` lead up to the last."""
        days = self.days
        places = np.searchsorted(days, wanted)
        before = np.append(places[:-1] - margin, places[-1] - max(margin, shortest))
        first, last = (days[each.clip(0, len(days) - 1)] for each in (before, places + margin))
        return Ranges.of(np.minimum(first, wanted), np.maximum(last, wanted))

    def _runs(self, chosen: Flags) -> Ranges:
        days, edges = self.table["day"].to_numpy(), np.diff(chosen.astype(int), prepend=0, append=0)
        return Ranges(days[edges[:-1] == 1], days[edges[1:] == -1])
