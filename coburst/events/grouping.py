"""Which stories report one happening."""

import numpy as np
import polars as pl
from scipy import sparse

from coburst.arrays import Flags, Floats, Ints, Matrix, matrix, ranks, row_numbers, row_sums, top_products
from coburst.decipher.linking.nearest import nearest_stories
from coburst.events.likeness import DAYS, day_windows
from coburst.events.merging import merge_groups
from coburst.events.vectors import Vectors

#: Groups are merged while their stories are on average more alike than this.
_BAR = 0.12
#: A group that is looser than this is a topic, such as drug seizures. Only its tight parts are events.
_TIGHT = 0.16
#: The bar holds for a story that is `_USUAL` alike to its five nearest. It rises for one that is more so, as
#: the reports of each Nobel prize are, by this power; and falls likewise, for up to `_FAINTEST`.
_USUAL, _FAINTEST, _FOLLOWING = 0.38, 0.21, 0.4
#: A group in two languages needs one story link of this score, or else so many stories in each.
_LINKED, _PLAIN = 0.02, 4
#: Half an event has so many stories, at most this share of them in the other language. Halves are this alike.
_HALF, _LOPSIDED, _HALVES = 3, 0.2, 0.09
#: A close report is this alike to the rest of its group, beside the average story of that.
_CLOSE = 0.6
#: A reprint goes with its nearest original, if that is as alike as this.
_SAME_TEXT = 0.4


def group_stories(likeness: Matrix, days: Ints, is_target: Flags, links: pl.DataFrame | None) -> Ints:
    """A number for each story's event, or -1. `links` are the linker's, if it ran."""
    nearest = top_products(likeness, sparse.identity(likeness.shape[0], format="csr"), 5)
    sizes = ((row_sums(nearest) / 5).clip(_FAINTEST, 1) / _USUAL) ** _FOLLOWING
    tight = merge_groups(likeness, sizes, np.arange(len(sizes)), _TIGHT)
    loose = merge_groups(likeness, sizes, tight, _BAR)
    groups = np.where(_hold_together(likeness, loose, _TIGHT), loose, tight)
    if links is not None:
        groups = groups + len(groups) * (is_target & ~_are_linked(groups, is_target, links))
    is_kept = _hold_together(likeness, groups, _BAR)
    groups = _with_halves_joined(likeness, np.where(is_kept, groups, -1), is_target)
    return np.where(_forerunners(likeness, groups, days), -1, groups)


def _with_halves_joined(likeness: Matrix, groups: Ints, is_target: Flags) -> Ints:
    """Where a key word has no translation, each language has a group of its own.

    The two are then only fairly alike, so they are joined if each is the other's nearest.
    """
    story = np.flatnonzero(groups >= 0)
    count = groups.max(initial=-1) + 1
    sizes = np.bincount(groups[story], minlength=count).clip(1)
    share = np.bincount(groups[story], is_target[story], count) / sizes
    own, other = (
        matrix(groups[story], story, (is_half / sizes)[groups[story]], (count, len(groups)))
        for is_half in ((share <= _LOPSIDED) & (sizes >= _HALF), (share >= 1 - _LOPSIDED) & (sizes >= _HALF))
    )
    for half in (own, other):
        half.eliminate_zeros()
    alike = sparse.coo_matrix(own @ likeness @ other.T)
    best = (alike.data > _HALVES) & (ranks(alike.row, alike.data) == 0) & (ranks(alike.col, alike.data) == 0)
    joined = np.append(np.arange(count), -1)
    joined[alike.col[best]] = alike.row[best]
    return joined[groups]


def _are_linked(groups: Ints, is_target: Flags, links: pl.DataFrame) -> Flags:
    """[story]: whether its group's two languages report one thing.

    With few words known, "contract" alone joins a footballer to a factory survey. The linker knows better.
    """
    links = links.filter(pl.col("score") >= _LINKED)
    own, other = groups[links["source"].to_numpy()], groups[is_target][links["target"].to_numpy()]
    sizes = (np.bincount(groups[side], minlength=len(groups)) for side in (is_target, ~is_target))
    return np.asarray(np.isin(groups, own[own == other]) | (np.minimum(*sizes) >= _PLAIN)[groups])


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
