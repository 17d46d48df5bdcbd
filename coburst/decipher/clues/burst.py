"""The correlation clue: two terms burst, and appear at all, on the same days."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coburst.arrays import Flags, Floats, Ints, kernel, ranges, row_numbers
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.scored import Period
from coburst.loader.bursts import Bursts
from coburst.loader.terms import Terms

#: How many names that burst when a term does are looked at as its translations.
_TOGETHER = 20


@dataclass(frozen=True)
class Days:
    """A set of days for each term: bit d of a row is day d of the two streams' common axis."""

    bits: Ints  # [term, days / 64]

    @staticmethod
    def of(terms: Ints, days: Ints, term_count: int, day_count: int) -> "Days":
        return Days(_set_bits(terms.astype(np.int32), days.astype(np.int32), term_count, day_count))

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(np.bitwise_count(self.bits).sum(axis=1), np.float32)

    def shared(self, other: "Days", source: Ints, target: Ints) -> Floats:
        return _shared_bits(self.bits, other.bits, source.astype(np.int32), target.astype(np.int32))

    def widened(self) -> "Days":
        """With the day before and the day after each day."""
        bits, one, rest = self.bits, np.uint64(1), np.uint64(63)
        wide = bits | bits << one | bits >> one
        wide[:, 1:] |= bits[:, :-1] >> rest
        wide[:, :-1] |= bits[:, 1:] << rest
        return Days(wide)


def common_axis(source: Terms, target: Terms) -> Ints:
    return np.union1d(source.corpus.days, target.corpus.days)


def burst_days(bursts: Bursts, axis: Ints, term_count: int) -> Days:
    first = np.searchsorted(axis, bursts.start)
    lengths = np.searchsorted(axis, bursts.end, "right") - first
    return Days.of(np.repeat(bursts.term, lengths), ranges(first, lengths), term_count, len(axis))


def burst_correlation(source: Days, target: Days, source_terms: Ints, target_terms: Ints) -> Floats:
    """Jaccard overlap of the days on which two terms burst (Ge et al., eq. 2)."""
    both = source.shared(target, source_terms, target_terms)
    return both / np.maximum(source.sizes[source_terms] + target.sizes[target_terms] - both, 1)


class BurstClue:
    def __init__(self, source: Terms, source_bursts: Bursts, target: Terms, target_bursts: Bursts) -> None:
        axis = common_axis(source, target)
        self._day_count, self._terms = len(axis), (source_bursts.term, target_bursts.term)
        self._bursts = (
            burst_days(source_bursts, axis, len(source)),
            burst_days(target_bursts, axis, len(target)),
        )
        self._seen = [
            Days.of(
                row_numbers(each.mentions),
                np.searchsorted(axis, each.corpus.days)[each.mentions.indices],
                len(each),
                len(axis),
            )
            for each in (source, target)
        ]
        self._near = [days.widened() for days in self._seen]

    def bursting_together(self, periods: Sequence[Period], sources: Flags, targets: Flags) -> Pairs:
        """Each flagged source term, with the flagged target terms whose bursts overlap its own the most."""
        found = [Pairs.none()]
        for period in periods:
            own, other = (
                np.unique(terms[bursts])
                for terms, bursts in zip(self._terms, (period.sources, period.targets), strict=True)
            )
            own, other = own[sources[own]], other[targets[other]]
            pairs = Pairs(np.repeat(own, len(other)), np.tile(other, len(own)))
            overlap = burst_correlation(*self._bursts, pairs.source, pairs.target)
            found.append(pairs[(overlap > 0) & (pairs.places(overlap, _TOGETHER) < _TOGETHER)])
        return Pairs.of(
            *(np.concatenate([getattr(each, side) for each in found]) for side in ("source", "target"))
        )

    def features(self, pairs: Pairs) -> Features:
        source, target = pairs.source, pairs.target
        features = {"burst": burst_correlation(*self._bursts, source, target)}
        for side, own, other, terms, others in (
            ("source", self._seen[0], self._near[1], source, target),
            ("target", self._seen[1], self._near[0], target, source),
        ):
            days, met = own.sizes[terms], own.shared(other, terms, others)
            chance = np.minimum(other.sizes[others] / self._day_count, 0.99)
            features[f"{side} days met"] = met / (days + 1)
            features[f"{side} days surprise"] = np.arcsinh(
                (met - days * chance) / np.sqrt(days * chance * (1 - chance) + 0.2)
            )
        return features


@kernel
def _set_bits(terms: Ints, days: Ints, term_count: int, day_count: int) -> Ints:
    bits = np.zeros((term_count, day_count // 64 + 1), np.uint64)
    for i in range(len(terms)):
        bits[terms[i], days[i] >> 6] |= np.uint64(1) << np.uint64(days[i] & 63)
    return bits


@kernel
def _shared_bits(own: Ints, other: Ints, source: Ints, target: Ints) -> Floats:
    shared = np.zeros(len(source), np.float32)
    for pair in range(len(source)):
        count = 0
        for word in range(own.shape[1]):
            if own[source[pair], word]:
                both = own[source[pair], word] & other[target[pair], word]
                while both:
                    both &= both - np.uint64(1)
                    count += 1
        shared[pair] = count
    return shared
