"""Pairs of a source and a target node, the unit that every clue scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coburst.arrays import Flags, Floats, Ints, Matrix, kernel, offsets_of, slices

#: A clue's measurements of each pair, by name.
Features: TypeAlias = dict[str, Floats]


@dataclass(frozen=True)
class Pairs:
    """Distinct, and sorted by source and then target."""

    source: Ints
    target: Ints

    @staticmethod
    def of(source: Ints, target: Ints) -> "Pairs":
        codes = np.sort(source.astype(np.int64) << 32 | target)
        codes = codes[np.diff(codes, prepend=-1) != 0]
        return Pairs((codes >> 32).astype(np.int32), (codes & 0xFFFFFFFF).astype(np.int32))

    @staticmethod
    def none() -> "Pairs":
        return Pairs(np.empty(0, np.int32), np.empty(0, np.int32))

    def __len__(self) -> int:
        return len(self.source)

    def __getitem__(self, wanted: Flags | Ints | slice) -> "Pairs":
        return Pairs(self.source[wanted], self.target[wanted])

    def __or__(self, other: "Pairs") -> "Pairs":
        return Pairs.of(np.append(self.source, other.source), np.append(self.target, other.target))

    @cached_property
    def _source_starts(self) -> Ints:
        return offsets_of(np.bincount(self.source))

    @cached_property
    def starts(self) -> Ints:
        """Where each source's pairs begin, and then their number."""
        return np.flatnonzero(np.diff(self.source, prepend=-1, append=-2 if len(self) else 0))

    def of_sources(self, sources: slice) -> "Pairs":
        return self[slice(*np.searchsorted(self.source, np.array([sources.start, sources.stop], np.int32)))]

    def spread(self, per_source: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(per_source, np.diff(self.starts))

    def best(self, values: Floats) -> Floats:
        """For each pair, the highest value among its source's pairs."""
        return self.spread(np.maximum.reduceat(values, self.starts[:-1]))

    def total(self, values: Floats) -> Floats:
        """For each pair, the sum of the values of its source's pairs."""
        return self.spread(np.add.reduceat(values, self.starts[:-1]))

    def places(self, values: Floats | Ints, most: int) -> Ints:
        """Each pair's place among its source's pairs, from 0 for the highest value, and at most `most`."""
        return _places(self.starts, values.astype(np.float32), most)

    def find(self, source: Ints, target: Ints) -> Ints:
        """The row of each of these pairs, or -1."""
        return _find(self._source_starts, self.target, source.astype(np.int32), target.astype(np.int32))

    def look_up(self, values: Floats, wanted: "Pairs") -> Floats:
        """The `values` of these pairs at the wanted ones; 0 where there is none."""
        return np.append(values, np.zeros(1, values.dtype))[self.find(wanted.source, wanted.target)]

    def holds(self, wanted: "Pairs") -> Flags:
        return self.find(wanted.source, wanted.target) >= 0

    def batches(self, sources: int) -> list[slice]:
        """Runs of rows that each hold all the pairs of so many sources."""
        return [
            slice(self.starts[run.start], self.starts[run.stop])
            for run in slices(len(self.starts) - 1, sources)
        ]

    def matrix(self, values: Floats | float, shape: tuple[int, int]) -> Matrix:
        starts = np.searchsorted(self.source, np.arange(shape[0] + 1, dtype=np.int32))
        return Matrix((np.full(len(self), values, np.float32), self.target.copy(), starts), shape)


@kernel
def _find(starts: Ints, targets: Ints, wanted_sources: Ints, wanted_targets: Ints) -> Ints:
    rows = np.full(len(wanted_sources), -1, np.int32)
    for i, source in enumerate(wanted_sources):
        if 0 <= source < len(starts) - 1:
            low, high = starts[source], starts[source + 1]
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if targets[middle] < wanted_targets[i] else (low, middle)
            if low < starts[source + 1] and targets[low] == wanted_targets[i]:
                rows[i] = low
    return rows


@kernel
def _places(starts: Ints, values: Floats, most: int) -> Ints:
    places, leaders = np.full(len(values), most, np.int32), np.empty(most + 1, np.int64)
    for group in range(len(starts) - 1):
        count = 0
        for row in range(starts[group], starts[group + 1]):
            place = count
            while place and values[leaders[place - 1]] < values[row]:
                leaders[place] = leaders[place - 1]
                place -= 1
            leaders[place], count = row, min(count + 1, most)
        for place in range(count):
            places[leaders[place]] = place
    return places
