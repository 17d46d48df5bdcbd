"""The linker: each story's nearest stories in the other language, among those of nearby days."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coburst.arrays import (
    Cells,
    Floats,
    Ints,
    Matrix,
    cells_of,
    kernel,
    matrix,
    ranks,
    row_sums,
    scaled,
)
from coburst.cluster import partitioned

#: [story, rank]: the places of its nearest stories, or -1, and their scores.
_Best = tuple[Ints, Floats]


@dataclass(frozen=True)
class Window:
    """One day's source stories, and the target stories to compare them with."""

    sources: Ints
    targets: Ints


def inverse_frequency(stories: Matrix) -> Floats:
    """The IDF of each column of a [story, feature] matrix."""
    counts = np.bincount(stories.indices, minlength=stories.shape[1])
    return np.asarray(np.log((stories.shape[0] + 1) / (counts + 0.5)))


def unit_rows(vectors: Matrix) -> Matrix:
    return scaled(vectors, rows=1 / np.sqrt(np.maximum(row_sums(vectors.power(2)), 1e-12)))


def nearest_stories(
    source: Matrix, target: Matrix, windows: Sequence[Window], forward: int, backward: int, floor: float = 0.0
) -> Matrix:
    """Dot products [source story, target story] of two [story, feature] matrices.

    Keeps each source story's `forward` best and each target story's `backward` best, above `floor`.
    """

    def compare(window: Window) -> list[tuple[Ints, Ints, Floats]]:
        own, other = source[window.sources], target[window.targets].T.tocsr()
        ahead, back = _nothing(own.shape[0], forward, floor), _nothing(other.shape[1], backward or 1, floor)
        _compare(cells_of(own), cells_of(other), ahead, back)
        return [_pairs(ahead, window.sources, window.targets), _pairs(back, window.targets, window.sources)]

    shape = (source.shape[0], target.shape[0])
    if not windows:
        return Matrix(shape, dtype=np.float32)
    sides = zip(*partitioned(compare, windows), strict=True)
    ahead, back = ([np.concatenate(part) for part in zip(*side, strict=True)] for side in sides)
    # A target story lies in several windows.
    best = ranks(back[0], back[2]) < backward
    return matrix(ahead[0], ahead[1], ahead[2], shape).maximum(
        matrix(back[1][best], back[0][best], back[2][best], shape)
    )


def _nothing(stories: int, keep: int, floor: float) -> _Best:
    return np.full((stories, keep), -1, np.int32), np.full((stories, keep), floor, np.float32)


def _pairs(best: _Best, own: Ints, other: Ints) -> tuple[Ints, Ints, Floats]:
    places, scores = best
    found = np.nonzero(places >= 0)
    return own[found[0]], other[places[found]], scores[found]


@kernel
def _compare(sources: Cells, targets: Cells, ahead: _Best, back: _Best) -> None:
    """One product serves both directions. `targets` is [feature, story]. Most stories share some feature."""
    (starts, features, weights), (target_starts, stories, values) = sources, targets
    sums, bars = np.zeros(len(back[1]), np.float32), back[1][:, -1].copy()
    for source in range(len(starts) - 1):
        for i in range(starts[source], starts[source + 1]):
            low, high, weight = target_starts[features[i]], target_starts[features[i] + 1], weights[i]
            for j in range(np.uint32(low), np.uint32(high)):  # unsigned: no check for wrapping
                sums[np.uint32(stories[j])] += weight * values[j]
        bar = ahead[1][source, -1]
        for target, score in enumerate(sums):
            if score > bar:
                bar = _insert(ahead, source, target, score)
            if score > bars[target]:
                bars[target] = _insert(back, target, source, score)
        sums[:] = 0


@kernel
def _insert(best: _Best, story: int, other: int, score: np.float32) -> np.float32:
    """Returns the score that is now to be beaten."""
    (places, scores), rank = best, best[0].shape[1] - 1
    while rank and scores[story, rank - 1] < score:
        places[story, rank], scores[story, rank] = places[story, rank - 1], scores[story, rank - 1]
        rank -= 1
    places[story, rank], scores[story, rank] = other, score
    return np.float32(scores[story, -1])
