"""Average-link clustering of a sparse graph, by chains of nearest neighbours (Murtagh 1983)."""

import numpy as np

from coburst.arrays import Cells, Floats, Ints, Matrix, cells_of, kernel


def merge_groups(likeness: Matrix, sizes: Floats, groups: Ints, bar: float) -> Ints:
    """Merge the two most alike groups again and again, until no two are more alike than `bar`.

    Two groups are as alike as their members are on average: the sum of the symmetric, positive `likeness`
    between them, over the product of their `sizes`. So one stray link never joins two large groups.
    A group is known by the number of one of its members, in `groups` as in the result.
    """
    merged: Ints = _merge(cells_of(likeness), sizes.astype(np.float64), groups.astype(np.int32), bar)
    return merged


@kernel
def _merge(likeness: Cells, sizes: Floats, groups: Ints, bar: float) -> Ints:
    count = len(groups)
    # A group's members are a linked list, which starts with the one that it is known by.
    lists = np.full(count, -1, np.int32), np.arange(count).astype(np.int32)
    group_of, chain = lists[1].copy(), np.empty(count, np.int32)
    scratch = np.zeros(count), np.empty(count, np.int32)
    for member in range(count):
        if groups[member] != member:
            _join(groups[member], member, group_of, sizes, lists)
    for member in range(count):
        length = 0
        while True:
            if not length:
                chain[0], length = group_of[member], 1
            last, previous = chain[length - 1], chain[length - 2] if length > 1 else -1
            nearest = _nearest(last, previous, likeness, group_of, sizes, lists[0], scratch, bar)
            if nearest < 0:
                break
            if nearest == previous:
                _join(previous, last, group_of, sizes, lists)
                length -= 2
            else:
                chain[length] = nearest
                length += 1
    return group_of


@kernel
def _join(kept: int, other: int, group_of: Ints, sizes: Floats, lists: tuple[Ints, Ints]) -> None:
    (following, ends), member = lists, other
    while member >= 0:
        group_of[member], member = kept, following[member]
    following[ends[kept]], ends[kept] = other, ends[other]
    sizes[kept] += sizes[other]


@kernel
def _nearest(
    group: int,
    previous: int,
    likeness: Cells,
    group_of: Ints,
    sizes: Floats,
    following: Ints,
    scratch: tuple[Floats, Ints],
    bar: float,
) -> int:
    """The most alike group, or -1. The `previous` one wins a near tie, so that a chain never circles."""
    (starts, others, values), (sums, touched) = likeness, scratch
    count, member = 0, group
    while member >= 0:
        for cell in range(starts[member], starts[member + 1]):
            other = group_of[others[cell]]
            if other != group:
                touched[count] = other
                count += sums[other] == 0
                sums[other] += values[cell]
        member = following[member]
    nearest, best = -1, bar * sizes[group]
    for other in touched[:count]:
        mean, sums[other] = sums[other] / sizes[other] * (1 + 1e-9 * (other == previous)), 0
        if mean > best:
            nearest, best = other, mean
    return nearest
