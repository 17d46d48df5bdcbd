"""The linker: each story's nearest stories in the other language, among those of nearby days."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coburst.arrays import (
    Floats,
    Ints,
    Matrix,
    matrix,
    ranks,
    row_numbers,
    row_sums,
    scaled,
    top_products,
)
from coburst.cluster import partitioned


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
        own, other = source[window.sources], target[window.targets]
        ahead = top_products(own, other.T.tocsr(), forward, floor)
        back = top_products(other, own.T.tocsr(), backward, floor)
        return [
            (window.sources[row_numbers(ahead)], window.targets[ahead.indices], ahead.data),
            (window.sources[back.indices], window.targets[row_numbers(back)], back.data),
        ]

    shape = (source.shape[0], target.shape[0])
    if not windows:
        return Matrix(shape, dtype=np.float32)
    sides = zip(*partitioned(compare, windows), strict=True)
    ahead, back = ([np.concatenate(part) for part in zip(*side, strict=True)] for side in sides)
    # A target story lies in several windows.
    best = ranks(back[1], back[2]) < backward
    return matrix(ahead[0], ahead[1], ahead[2], shape).maximum(
        matrix(back[0][best], back[1][best], back[2][best], shape)
    )
