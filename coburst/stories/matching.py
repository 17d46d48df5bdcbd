"""Compiled loops over pairs of stories. A matrix is passed as its row offsets, its columns and its values."""

import numpy as np

from coburst.arrays import Floats, Ints, Matrix, kernel, slices
from coburst.threads import in_threads


def explained(source: Matrix, target: Matrix, table: Matrix, sources: Ints, targets: Ints) -> Floats:
    """[pair, 2]: how much weight of each story of a pair has a translation in the other.

    `source` and `target` are [story, word] weights, and `table` is [source word, target word], up to 1.
    """

    def batch(part: slice) -> Floats:
        return _explained(
            *_parts(source), *_parts(target), *_parts(table), sources[part], targets[part], table.shape[1]
        )

    sources, targets = sources.astype(np.int32), targets.astype(np.int32)
    return np.concatenate(in_threads(batch, slices(len(sources), 50_000)))


def compete(source: Matrix, target: Matrix, strengths: Matrix, weights: Floats, periods: Ints) -> Floats:
    """Competitive linking: in each pair of rows, join words one to one, strongest first.

    Returns [3, cell of `strengths`]: the weight of the rows that join the two words; the same, each
    divided by the number of words still free; and the weight of the first row to join them in each period.
    """
    rows = (*_parts(source)[:2], *_parts(target)[:2])
    return _compete(
        *rows, *_parts(strengths), weights.astype(np.float32), periods.astype(np.int32), *strengths.shape
    )


def _parts(table: Matrix) -> tuple[Ints, Ints, Floats]:
    return (
        table.indptr.astype(np.int64),
        table.indices.astype(np.int32, copy=False),
        table.data.astype(np.float32, copy=False),
    )


@kernel
def _explained(
    own_rows: Ints,
    own_words: Ints,
    own_weights: Floats,
    other_rows: Ints,
    other_words: Ints,
    other_weights: Floats,
    table_rows: Ints,
    translations: Ints,
    trust: Floats,
    sources: Ints,
    targets: Ints,
    width: int,
) -> Floats:
    sums = np.zeros((len(sources), 2), np.float32)
    best = np.full(width, -1, np.float32)  # -1: not in the target story
    for pair in range(len(sources)):
        first, last = other_rows[targets[pair]], other_rows[targets[pair] + 1]
        for j in range(first, last):
            best[other_words[j]] = 0
        for i in range(own_rows[sources[pair]], own_rows[sources[pair] + 1]):
            found = np.float32(0)
            for cell in range(table_rows[own_words[i]], table_rows[own_words[i] + 1]):
                if best[translations[cell]] >= 0:
                    found = max(found, trust[cell])
                    best[translations[cell]] = max(best[translations[cell]], trust[cell])
            sums[pair, 0] += own_weights[i] * found
        for j in range(first, last):
            sums[pair, 1] += other_weights[j] * best[other_words[j]]
            best[other_words[j]] = -1
    return sums


@kernel
def _compete(
    own_rows: Ints,
    own_words: Ints,
    other_rows: Ints,
    other_words: Ints,
    table_rows: Ints,
    translations: Ints,
    strengths: Floats,
    weights: Floats,
    periods: Ints,
    height: int,
    width: int,
) -> Floats:
    tally, latest = np.zeros((3, len(strengths)), np.float32), np.full(len(strengths), -(2**31), np.int32)
    taken, free = np.full(height, -1, np.int32), np.full(width, -1, np.int32)  # each holds a row's number
    cells, words = np.empty(len(strengths), np.int32), np.empty(len(strengths), np.int32)
    for row in range(len(weights)):
        for j in range(other_rows[row], other_rows[row + 1]):
            free[other_words[j]] = row
        count = 0
        for i in range(own_rows[row], own_rows[row + 1]):
            for cell in range(table_rows[own_words[i]], table_rows[own_words[i] + 1]):
                if free[translations[cell]] == row:
                    cells[count], words[count] = cell, own_words[i]
                    count += 1
        choices = max(own_rows[row + 1] - own_rows[row], other_rows[row + 1] - other_rows[row])
        for place in np.argsort(-strengths[cells[:count]]):
            word, cell = words[place], cells[place]
            if taken[word] != row and free[translations[cell]] == row:
                taken[word], free[translations[cell]] = row, -1
                tally[0, cell] += weights[row]
                tally[1, cell] += weights[row] / choices
                tally[2, cell] += weights[row] * (latest[cell] != periods[row])
                latest[cell], choices = periods[row], choices - 1
    return tally
