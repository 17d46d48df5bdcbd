"""A stream's days, and which of them are analysed together.

So that memory does not grow with a stream's length, it is analysed a *volume* at a time: a run of days, about
a year of a few news sites. A day is *unsettled* if its stories have changed since its volume was analysed.
Load a late story of 3 March, and that day is unsettled until the whole year is analysed again.

Until then, unsettled days are analysed again with each new one. Every few weeks they are *sealed*: what was
found in them is kept as it is, so that a new day never costs more than those few weeks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints

#: A full volume: about a year of a few news sites. One is split when it is `_OVERFULL` times that.
VOLUME_STORIES, VOLUME_TOKENS = 120_000, 20_000_000
_OVERFULL = 1.75
#: The days read on each side of those analysed, so that no burst is cut short: a week for a volume of a year.
MARGIN = 1 / 60

_COUNTS = ("stories", "tokens", "digest", "volume", "settled", "sealed")
_SCHEMA = {"day": pl.Int32} | dict.fromkeys(_COUNTS, pl.Int64)
#: The name of what was found in all sealed days.
SEALED = "sealed"
_EPOCH = date(1970, 1, 1)
_LAST_KEPT = pl.coalesce("sealed", "settled")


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
NEVER = Ranges(ALWAYS.first[:0], ALWAYS.last[:0])


@dataclass(frozen=True)
class Span:
    """The days whose bursts one analysis replaces, and those that it reads: they and a margin."""

    own: Ranges
    read: Ranges
    #: A volume is known by its first day with stories. None for recent days.
    volume: int | None = None
    #: Whether these recent days are sealed afterwards.
    seals: bool = False

    @property
    def name(self) -> str:
        return str(self.volume) if self.volume is not None else SEALED if self.seals else "recent"


@dataclass(frozen=True)
class Calendar:
    """A row per `day`: its `stories`, their `tokens` and a `digest` of them, and the `volume` that it is in.

    `settled` is the digest as it was when that volume was analysed. A new day has neither that nor a volume.
    `sealed` is the digest as it was when the day was sealed, if it has been since.
    """

    table: pl.DataFrame

    @staticmethod
    def empty() -> "Calendar":
        return Calendar(pl.DataFrame(schema=_SCHEMA))

    @staticmethod
    def of(table: pl.DataFrame) -> "Calendar":
        """From a stored table, which may lack the newer columns."""
        return Calendar(pl.concat([Calendar.empty().table, table], how="diagonal"))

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
            pl.col("volume", "settled", "sealed").max(),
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
        has_changed = pl.col("digest").ne_missing(pl.col("settled")) | pl.col("sealed").is_not_null()
        return self.table.filter(has_changed)["day"].to_numpy()

    @property
    def unsealed(self) -> Ints:
        """The unsettled days that have not been sealed as they now are."""
        return self.table.filter(pl.col("digest").ne_missing(_LAST_KEPT))["day"].to_numpy()

    @property
    def has_volumes(self) -> bool:
        return not self.table["volume"].is_null().all()

    @property
    def new_days(self) -> Ints:
        """Those that have never been settled or sealed."""
        return self.table.filter(_LAST_KEPT.is_null())["day"].to_numpy()

    def settled_digest(self, days: Ranges) -> int:
        """Changes whenever a volume that meets these days is analysed again."""
        volumes = self.within(days).table["volume"].drop_nulls()
        settled = self.table.filter(pl.col("volume").is_in(volumes.implode()))["settled"].drop_nulls()
        return int(np.bitwise_xor.reduce(settled.to_numpy()))

    def near(self, days: Ints, window: int) -> Ranges:
        """Its days that are at most `window` from one of the given ones."""
        own = self.table["day"].to_numpy()
        edges = np.diff(Ranges.of(days - window, days + window).hold(own).astype(int), prepend=0, append=0)
        return Ranges(own[edges[:-1] == 1], own[edges[1:] == -1])

    def with_volumes(self) -> "Calendar":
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
        """Once every day is in one. Their margins let a burst run on from one into the next."""
        parts = {each["volume"][0]: each["day"].to_numpy() for each in self.table.partition_by("volume")}
        return [
            Span(Ranges(days[:1], days[-1:]), self.around(days, ceil(MARGIN * len(days))), volume)
            if len(parts) > 1
            else Span(ALWAYS, ALWAYS, volume)
            for volume, days in parts.items()
        ]

    def after(self, span: Span) -> "Calendar":
        """As it is once a span has been analysed. Only a volume's analysis settles its days."""
        own = pl.lit(pl.Series(span.own.hold(self.table["day"].to_numpy())))
        if span.volume is None:
            sealed = pl.when(own & span.seals).then("digest").otherwise("sealed")
            return Calendar(self.table.with_columns(sealed=sealed))
        table = self.table.with_columns(
            settled=pl.when(own).then("digest").otherwise("settled"), sealed=pl.when(~own).then("sealed")
        )
        return Calendar(table.filter(~own | (pl.col("stories") > 0)))

    @property
    def seals(self) -> pl.DataFrame:
        """Each sealed `day`, with its digest as `sealed`."""
        return self.table.select("day", "sealed").drop_nulls()

    def with_seals(self, seals: pl.DataFrame) -> "Calendar":
        """A decipherment seals days of its own, for it need not follow every load."""
        return Calendar(self.table.drop("sealed").join(seals, on="day", how="left", maintain_order="left"))

    def unsettling(self) -> "Calendar":
        return Calendar(
            self.table.with_columns(pl.lit(None, pl.Int64).alias(name) for name in ("settled", "sealed"))
        )

    def around(self, wanted: Ints, margin: int, shortest: int = 0) -> Ranges:
        """Some days, and so many days with stories on each side; at least `shortest` lead up to the last."""
        days = self.days
        places = np.searchsorted(days, wanted)
        before = np.append(places[:-1] - margin, places[-1] - max(margin, shortest))
        first, last = (days[each.clip(0, len(days) - 1)] for each in (before, places + margin))
        return Ranges.of(np.minimum(first, wanted), np.maximum(last, wanted))
