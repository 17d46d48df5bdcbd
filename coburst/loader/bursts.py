"""Kleinberg's two-state bursts over daily story counts, with the binomial cost."""

from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, Matrix, incidence, kernel, offsets_of, ranges

#: A burst's rate, in times the base rate: the highest for rare terms, the lowest for those that come daily.
BURST_RATIOS = (3.0, 9.0)
HIGHEST_RATE = 0.95
LONGEST_SILENCE = 31  # days without any story that a burst may span


@dataclass(frozen=True)
class Bursts:
    """Ordered by term and start. Days count from 1970-01-01, and `end` is the last day of the burst."""

    term: Ints
    start: Ints
    end: Ints
    stories: Ints

    def __len__(self) -> int:
        return len(self.term)


@dataclass(frozen=True)
class Baseline:
    """What is usual over a longer time than the stories at hand cover."""

    rates: Floats  # [term]: the share of stories that mention it
    days: int


def find_bursts(
    mentions: Matrix, days: Ints, originals: Flags, fewest_stories: int, usual: Baseline | None = None
) -> Bursts:
    """`mentions` is [term, story] with sorted rows, and the stories' `days` ascend.

    The time axis holds only days that have stories, so one stray date costs one day.
    """
    axis, day_of_story = np.unique(days, return_inverse=True)
    totals = np.bincount(day_of_story, originals).astype(np.float64)
    era = np.cumsum(np.diff(axis, prepend=axis[:1]) > LONGEST_SILENCE, dtype=np.int64)
    day_of_story = np.where(originals, day_of_story, -1)
    usual = usual or Baseline(mentions @ originals.astype(np.float64) / totals.sum(), len(axis))
    entry = np.log(max(usual.days, 2))
    found = _decode(mentions.indptr, mentions.indices, day_of_story, totals, era, usual.rates, entry)
    term, start, end, stories = found[found[:, 3] >= fewest_stories].T
    return Bursts(term, axis[start], axis[end], stories)


def stories_within(
    mentions: Matrix, rows: Ints, start: Ints, end: Ints, days: Ints, originals: Flags
) -> Matrix:
    """For each of `rows`, the original stories that mention it from day `start` to day `end`."""
    first, stop = np.searchsorted(days, start), np.searchsorted(days, end, "right")
    low, high = (_search_rows(mentions.indptr, mentions.indices, rows, bound) for bound in (first, stop))
    within = incidence(offsets_of(high - low), mentions.indices[ranges(low, high - low)], mentions.shape[1])
    within.data *= originals[within.indices]
    within.eliminate_zeros()
    return within


@kernel
def burst_rate(base: float, stories_per_day: float) -> float:
    """Four standard deviations of a day's count above the base rate, within `BURST_RATIOS`."""
    ratio = min(max(1 + 4 / np.sqrt(base * stories_per_day + 1e-9), BURST_RATIOS[0]), BURST_RATIOS[1])
    return float(min(ratio * base, HIGHEST_RATE))


@kernel
def _search_rows(starts: Ints, columns: Ints, rows: Ints, wanted: Ints) -> Ints:
    places = np.empty(len(rows), np.int64)
    for i, row in enumerate(rows):
        places[i] = starts[row] + np.searchsorted(columns[starts[row] : starts[row + 1]], wanted[i])
    return places


@kernel
def _decode(
    starts: Ints, stories: Ints, day_of_story: Ints, totals: Floats, era: Ints, rates: Floats, entry: float
) -> Ints:
    """Viterbi, over only the days on which a term occurs: no best burst starts or ends on another."""
    before = np.cumsum(totals) - totals
    everything = totals.sum()
    day, count = np.empty(len(totals), np.int64), np.empty(len(totals), np.int64)
    continues, ends = np.empty(len(totals), np.bool_), np.empty(len(totals), np.bool_)
    found = [(0, 0, 0, 0)]  # only to fix the type
    for term in range(len(starts) - 1):
        steps = 0
        for story in stories[starts[term] : starts[term + 1]]:
            if day_of_story[story] >= 0:
                if steps == 0 or day[steps - 1] != day_of_story[story]:
                    day[steps], count[steps] = day_of_story[story], 0
                    steps += 1
                count[steps - 1] += 1
        base = rates[term]
        rate = burst_rate(base, everything / len(totals))
        if not 0 < base < rate:
            continue
        hit, miss = np.log(rate / base), np.log((1 - rate) / (1 - base))
        # Gains over never bursting: the best so far, and the best that is in a burst today.
        best, bursting = 0.0, -np.inf
        for i in range(steps):
            if i and era[day[i]] == era[day[i - 1]]:
                bursting += miss * (before[day[i]] - before[day[i - 1]] - totals[day[i - 1]])
            else:
                bursting = -np.inf
            continues[i] = bursting > best - entry
            bursting = max(bursting, best - entry) + count[i] * hit + (totals[day[i]] - count[i]) * miss
            ends[i] = bursting > best
            best = max(best, bursting)
        i, first_found = steps - 1, len(found)
        while i >= 0:
            if ends[i]:
                last = i
                while continues[i]:
                    i -= 1
                found.insert(first_found, (term, day[i], day[last], count[i : last + 1].sum()))
            i -= 1
    return np.array(found)[1:]
