"""Which events are only the day's routine: the markets, the weather, the morning briefing."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from coburst.arrays import Flags, Ints, Matrix, matrix, row_numbers, scaled, top_products
from coburst.decipher.linking.nearest import unit_rows
from coburst.decipher.linking.side import Side
from coburst.events.running import earlier_events

#: A stock word is in some title in this share of the weeks. "Shares" is one, and the name in a trial is not.
_STOCK = 0.85
_TITLE_WORDS = 16
#: An event recurs if so many others have titles as alike as this in stock words, so many days away or more.
_RECURRENCES, _ALIKE, _APART = 3, 0.4, 7
#: It is routine if this share of its running story recurs too. From the second share, all of that story is.
_OFTEN, _MOSTLY = 0.4, 0.6
#: So is one that recurs so many times, whatever its running story.
_ALWAYS = 5


def routine_events(
    sides: Sequence[Side], members: Matrix, starts: Ints, story: Ints, is_news: Flags
) -> Flags:
    """`members` is [event, story of either side], and `story` is each event's running story.

    Those that have shown otherwise that they are news are never routine.
    """
    titles = sparse.block_diag([_titles(side) for side in sides], format="csr")
    said = unit_rows(top_products(members, titles, _TITLE_WORDS))
    said = scaled(said, columns=np.concatenate([_is_stock(side) for side in sides]))
    said.eliminate_zeros()
    earlier = earlier_events(said, starts, _ALIKE)
    later = row_numbers(earlier)
    again = starts[later] - starts[earlier.indices] >= _APART
    times = np.bincount(np.append(later[again], earlier.indices[again]), minlength=len(starts))
    recurs = (times >= _RECURRENCES) & ~is_news
    share = np.bincount(story, recurs)[story] / np.bincount(story)[story]
    return np.asarray(~is_news & ((share > np.where(recurs, _OFTEN, _MOSTLY)) | (times >= _ALWAYS)))


def _titles(side: Side) -> Matrix:
    """[story, word], without the figures, which are all that changes from one day to the next."""
    is_figure = side.table["text"].str.contains(r"\d").to_numpy()
    return unit_rows(scaled(side.titles, columns=side.rarity * ~is_figure))


def _is_stock(side: Side) -> Flags:
    weeks, week = np.unique(side.days // 7, return_inverse=True)
    used = matrix(week, np.arange(len(week)), 1, (len(weeks), len(week))) @ side.titles
    return np.bincount(used.indices, minlength=len(side)) >= _STOCK * len(weeks)
