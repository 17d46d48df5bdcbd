"""Which stories report one happening."""

import numpy as np
import polars as pl
from scipy import sparse

from coburst.arrays import Flags, Floats, Ints, Matrix, row_numbers, row_sums, top_products
from coburst.decipher.linking.nearest import nearest_stories
from coburst.events.likeness import DAYS, day_windows
from coburst.events.merging import merge_groups
from coburst.events.vectors import Vectors

#: Groups are merged while their stories are on average more alike than this.
_BAR = 0.125
#: A group that is looser than this is a topic, such as drug seizures. Only its tight parts are events.
_TIGHT = 0.165
#: The bar holds for a story that is `_USUAL` alike to its five nearest. It rises for one that is more so, as
#: the reports of each Nobel prize are, by this power; and falls likewise, for up to `_FAINTEST`.
_USUAL, _FAINTEST, _FOLLOWING = 0.38, 0.21, 0.4
#: A close report is this alike to the rest of its group, beside the average story of that.
_CLOSE = 0.6
#: A reprint goes with its nearest original, if that is as alike as this.
_SAME_TEXT = 0.4


def group_stories(likeness: Matrix, days: Ints) -> Ints:
    """Each story's event, as the number of one of its stories, or -1."""
    nearest = top_products(likeness, sparse.identity(likeness.shape[0], format="csr"), 5)
    sizes = ((row_sums(nearest) / 5).clip(_FAINTEST, 1) / _USUAL) ** _FOLLOWING
    tight = merge_groups(likeness, sizes, np.arange(len(sizes)), _TIGHT)
    loose = merge_groups(likeness, sizes, tight, _BAR)
    groups = np.where(_hold_together(likeness, loose, _TIGHT), loose, tight)
    is_kept = _hold_together(likeness, groups, _BAR) & ~_forerunners(likeness, groups, days)
    return np.where(is_kept, groups, -1)


def _forerunners(likeness: Matrix, groups: Ints, days: Ints) -> Flags:
    """The stories from before a group's first close report, which would pass for its first reports.

    A profile of a mercenary, three days before his mutiny, is much like the reports of that.
    """
    story = row_numbers(likeness)
    inside = groups[story] == groups[likeness.indices]
    ties = np.bincount(story[inside], likeness.data[inside], len(groups))
    stories = pl.DataFrame({"group": groups, "day": days, "tie": ties})
    is_close = pl.col("tie") >= _CLOSE * pl.col("tie").mean().over("group")
    return (
        stories.select(pl.col("day") < pl.when(is_close).then("day").min().over("group"))
        .to_series()
        .to_numpy()
    )


def _hold_together(likeness: Matrix, groups: Ints, bar: float) -> Flags:
    """[story]: whether its group is on average so alike. Two or three may be by chance, so they need more."""
    owners, size = groups[row_numbers(likeness)], np.bincount(groups)
    inside = owners == groups[likeness.indices]
    total: Floats = np.bincount(owners[inside], likeness.data[inside], len(size)) / 2
    return np.asarray(total > bar * (size * (size - 1) / 2 + 1))[groups]


def originals_of(vectors: Vectors, days: Ints, is_reprint: Flags) -> tuple[Ints, Ints]:
    """Those of one stream's reprints whose original is known, and their originals."""
    reprints, originals = np.flatnonzero(is_reprint), np.flatnonzero(~is_reprint)
    windows = day_windows(reprints, originals, days, days, range(-2 * DAYS, 1), 2 * DAYS)
    nearest = sparse.coo_matrix(nearest_stories(vectors.own, vectors.own, windows, 1, 0, _SAME_TEXT))
    return nearest.row, nearest.col
