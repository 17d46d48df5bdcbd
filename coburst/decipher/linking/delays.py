"""How many days apart two streams report the same events, if they do at all.

A sample of stories is compared with the other stream's stories of every date. By chance, a story's closest
match falls on any day. If the streams share events, the closest matches pile up at one distance.
"""

from dataclasses import dataclass

import numpy as np

from coburst.arrays import Floats, Ints, Matrix, group_max, ranks, row_numbers, row_sums, scaled
from coburst.decipher.linking.links import story_vectors
from coburst.decipher.linking.nearest import Window, nearest_stories
from coburst.decipher.linking.side import Side
from coburst.languages.places import calendar_words
from coburst.settings import USUAL_WINDOW, WIDEST_MEASURED_WINDOW

_SAMPLE = 4000
#: Most stories have no counterpart, so only this share of the matches counts, the clearest; but so many.
_CLEAREST, _FEWEST = 1 / 12, 40
#: A count that is this many standard deviations above chance is no accident.
_CLEAR = 4
#: The window may leave out this share of the matches that chance does not explain.
_LEFT_OUT = 0.04
#: So many days beyond the window, stories mostly report other events.
_APART = 10


@dataclass(frozen=True)
class Delays:
    #: How many days apart two stories about one event may be.
    window: int
    #: False if no more matches lie within the window than chance would put there.
    share_events: bool = True
    #: Where the matches pile up instead: the target's date minus the source's.
    offset: int | None = None


def measure_delays(source: Side, target: Side, table: Matrix, window: int | None) -> Delays:
    """A `window` that is given stays as it is."""
    # A story that says "18 July" matches one of that day whatever they are about.
    texts = source.table["text"]
    table = scaled(
        table, rows=~(texts.str.contains(r"^\d") | texts.is_in(calendar_words(source.language))).to_numpy()
    )
    days, apart = _closest_matches(source, target, table)
    if not len(days):
        return Delays(USUAL_WINDOW if window is None else window)
    reach = int(max(abs(target.days[[0, -1]] - days[:, None]).max(), WIDEST_MEASURED_WINDOW, window or 0))
    distances = np.arange(-reach, reach + 1)
    seen = np.bincount(apart + reach, minlength=len(distances)).astype(float)
    chance = _by_chance(days, target.days, reach)

    def within(width: int, middle: int = 0) -> tuple[float, float]:
        near = abs(distances - middle) <= width
        return seen[near].sum(), chance[near].sum()

    if window is None:
        window = _window([within(width) for width in range(WIDEST_MEASURED_WINDOW + 1)], len(days))
    peak = int(distances[np.argmax(_surprise(seen, chance))])
    inside, at_peak = within(window), within(0, peak)
    if abs(peak) > window and _surprise(*at_peak) > 2 * max(_CLEAR, float(_surprise(*inside))):
        return Delays(window, False, peak)
    # A few days of news, or a few stories, cannot show that there is nothing to find.
    would_show = _surprise((inside[1] + len(days)) / 2, inside[1]) > _CLEAR
    shows = _surprise(*inside) > _CLEAR - 1 or not would_show
    return Delays(window, bool(shows or lead_of_near_days(source, target, table, window) > _CLEAR - 1))


def lead_of_near_days(source: Side, target: Side, table: Matrix, window: int) -> float:
    """Standard deviations by which stories match those of their own days better than as many of other days.

    It sees what few known words or few shared events cannot show by the closest matches of a sample.
    """
    days, starts = np.unique(source.days, return_index=True)
    own = np.split(np.arange(len(source.days)), starts[1:])
    first, stop, before, after = (
        np.searchsorted(target.days, days + shift)
        for shift in (-window, window + 1, -window - _APART, window + _APART)
    )
    size, vectors = stop - first, story_vectors(source.stories, target, table)
    whole = np.flatnonzero((size > 0) & (before >= size) & (after + size <= len(target.days)))

    def closeness(firsts: Ints) -> Floats:
        windows = [Window(own[day], firsts[day] + np.arange(size[day])) for day in whole]
        best = row_sums(nearest_stories(*vectors, windows, forward=1, backward=0))
        return np.add.reduceat(best**3, starts)

    # The stories of one day are about the same few events, so a day counts as one trial.
    lead = (closeness(first) - (closeness(before - size) + closeness(after)) / 2) / np.sqrt(
        np.diff(starts, append=len(source.days))
    )
    return float(lead.sum() / np.sqrt((lead**2).sum() + 1e-9))


def _closest_matches(source: Side, target: Side, table: Matrix) -> tuple[Ints, Ints]:
    """The days of the source stories that match best, and how many days later their matches are."""
    sample = np.flatnonzero(source.terms.originals)[:: len(source.days) // _SAMPLE + 1]
    vectors = story_vectors(source.stories[sample], target, table)
    everything = Window(np.arange(len(sample)), np.flatnonzero(target.terms.originals))
    best = nearest_stories(*vectors, [everything], forward=6, backward=0)
    rows = row_numbers(best)
    first = np.flatnonzero(ranks(rows, best.data) == 0)
    # A match that leads those of other days is the same event. A running story has like ones on many days.
    day = target.days[best.indices]
    elsewhere = day != np.repeat(day[first], np.diff(best.indptr)[rows[first]])
    clearness = best.data[first] - group_max(rows, best.data * elsewhere, len(sample))[rows[first]]
    chosen = first[np.argsort(-clearness, kind="stable")[: max(int(_CLEAREST * len(sample)), _FEWEST)]]
    days = source.days[sample[rows[chosen]]]
    return days, target.days[best.indices[chosen]] - days


def _by_chance(days: Ints, target_days: Ints, reach: int) -> Floats:
    """How many matches would lie at each distance from -`reach` on, if each were any target story."""
    others, counts = np.unique(target_days, return_counts=True)
    distances = (others - days[:, None] + reach).ravel()
    shares = np.tile(counts / len(target_days), len(days))
    return np.asarray(np.bincount(distances, shares, 2 * reach + 1), float)


def _surprise(seen: Floats | float, chance: Floats | float) -> Floats:
    """Standard deviations above chance."""
    return np.asarray((seen - chance) / np.sqrt(chance + 1))


def _window(counts: list[tuple[float, float]], matches: int) -> int:
    """From the matches seen, and those due to chance, within each number of days."""
    seen, chance = np.array(counts).T
    excess = seen - chance
    width = max(int(np.argmax(excess >= (1 - _LEFT_OUT) * excess.max())), USUAL_WINDOW)
    gain = _surprise(seen[width] - seen[USUAL_WINDOW], chance[width] - chance[USUAL_WINDOW])
    # Where many matches are weeks apart, those a few days apart are mostly other events of a running story.
    astray = 1 - excess.max() / matches
    return width if gain > _CLEAR and excess[USUAL_WINDOW] < (1 - astray) * excess.max() else USUAL_WINDOW
