"""How alike stories of nearby days are, within each language and across the two."""

import numpy as np
from scipy import sparse

from coburst.arrays import Cells, Flags, Floats, Ints, Matrix, cells_of, kernel, row_numbers
from coburst.decipher.linking.nearest import Window, nearest_stories
from coburst.events.vectors import Vectors

#: Each story is joined to so many of each language, if their cosine is above `_FLOOR`.
_NEIGHBOURS, _FLOOR = 25, 0.11
#: They may be so many days apart, or up to a step more, and keep this share of their likeness with each day.
DAYS, _STEP, _DAILY = 5, 3, 0.93
#: What a cosine across languages is worth, since translating word by word loses some of it.
_ACROSS = 1.4
#: Two stories that share only "Eid" are not about one thing: their best word loses this share.
_BEST_WORD = 0.5
#: What is left of their likeness if each title names a place that the other story does not.
_ELSEWHERE = 0.3


def day_windows(
    sources: Ints, targets: Ints, days: Ints, target_days: Ints, apart: range, step: int
) -> list[Window]:
    """The `sources` of each `step` days, with the `targets` that are some days later. All are in date order.

    Several days go together because each window has a cost of its own.
    """
    own, other = days[sources], target_days[targets]
    windows = (
        Window(
            sources[slice(*np.searchsorted(own, [day, day + step]))],
            targets[slice(*np.searchsorted(other, [day + apart.start, day + step - 1 + apart.stop]))],
        )
        for day in np.unique(own // step) * step
    )
    return [window for window in windows if len(window.targets)]


def story_likeness(vectors: tuple[Vectors, Vectors], days: Ints, wanted: Flags) -> Matrix:
    """[story, story], symmetric, of the `wanted` stories. The source's come first, and then the target's."""
    count = vectors[0].own.shape[0]
    day, rows = np.split(days, [count]), [np.flatnonzero(each) for each in np.split(wanted, [count])]

    def block(left: int, right: int) -> Matrix:
        own, other = (vectors[side].own if left == right else vectors[side].shared for side in (left, right))
        apart = range(0 if left == right else -DAYS, DAYS + 1)
        windows = day_windows(rows[left], rows[right], day[left], day[right], apart, _STEP)
        near = nearest_stories(own, other, windows, _NEIGHBOURS, _NEIGHBOURS, _FLOOR)
        near = sparse.triu(near.maximum(near.T), 1, "csr") if left == right else near
        pairs = near.indptr, near.indices
        near.data -= _BEST_WORD * _largest_products(*pairs, cells_of(own), cells_of(other), own.shape[1])
        places = cells_of(vectors[left].places), cells_of(vectors[right].places)
        near.data[_are_elsewhere(*pairs, *places, vectors[left].places.shape[1])] *= _ELSEWHERE
        fading = (_DAILY ** np.arange(DAYS + _STEP) * (1 if left == right else _ACROSS)).astype(np.float32)
        near.data *= fading[abs(day[left][row_numbers(near)] - day[right][near.indices])]
        return near

    upper = sparse.bmat([[block(0, 0), block(0, 1)], [None, block(1, 1)]], format="csr")
    return upper + upper.T


@kernel
def _largest_products(starts: Ints, others: Ints, left: Cells, right: Cells, width: int) -> Floats:
    """For each pair of a left row and one of its `others`, the largest term of their dot product."""
    largest, row_values = np.zeros(len(others), np.float32), np.zeros(width, np.float32)
    for row in range(len(starts) - 1):
        own = slice(left[0][row], left[0][row + 1])
        row_values[left[1][own]] = left[2][own]
        for pair in range(starts[row], starts[row + 1]):
            best = np.float32(0)
            for cell in range(np.uint32(right[0][others[pair]]), np.uint32(right[0][others[pair] + 1])):
                best = max(best, row_values[np.uint32(right[1][cell])] * right[2][cell])
            largest[pair] = best
        row_values[left[1][own]] = 0
    return largest


@kernel
def _are_elsewhere(starts: Ints, others: Ints, left: Cells, right: Cells, width: int) -> Flags:
    """For each such pair of `Vectors.places`, whether both titles name places that the other story lacks."""
    elsewhere, row_values = np.zeros(len(others), np.bool_), np.zeros(width, np.float32)
    for row in range(len(starts) - 1):
        own = slice(left[0][row], left[0][row + 1])
        if not (left[2][own] > 1).any():
            continue
        row_values[left[1][own]] = left[2][own]
        for pair in range(starts[row], starts[row + 1]):
            has_place = agrees = False
            for cell in range(right[0][others[pair]], right[0][others[pair] + 1]):
                has_place |= right[2][cell] > 1
                agrees |= row_values[right[1][cell]] * right[2][cell] > 1
            elsewhere[pair] = has_place and not agrees
        row_values[left[1][own]] = 0
    return elsewhere
