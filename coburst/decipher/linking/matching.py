"""Compiled loops over pairs of stories."""

import numpy as np

from coburst.arrays import Cells, Floats, Ints, Matrix, cells_of, kernel, slices
from coburst.threads import in_threads


def explained(source: Matrix, target: Matrix, table: Matrix, sources: Ints, targets: Ints) -> Floats:
    """[pair, 2]: how much weight of each story of a pair has a translation in the other.

    `source` and `target` are [story, word] weights, and `table` is [source word, target word], up to 1.
    It is quickest if the pairs of each source follow each other.
    """

    def batch(part: slice) -> Floats:
        return _explained(own, other, translations, sources[part], targets[part], table.shape[1])

    own, other, translations = map(cells_of, (source, target, table))
    sources, targets = sources.astype(np.int32), targets.astype(np.int32)
    return np.concatenate(in_threads(batch, slices(len(sources), 50_000)))


def compete(source: Matrix, target: Matrix, strengths: Matrix, weights: Floats, periods: Ints) -> Floats:
    """Competitive linking: in each pair of rows, join words one to one, strongest first.

    Returns [3, cell of `strengths`]: the weight of the rows that join the two words; the same, each
    divided by the number of words still free; and the weight of the first row to join them in each period.
    """
    own, other, table = map(cells_of, (source, target, strengths))
    return _compete(own, other, table, weights.astype(np.float32), periods.astype(np.int32), *strengths.shape)


@kernel
def _explained(own: Cells, other: Cells, table: Cells, sources: Ints, targets: Ints, width: int) -> Floats:
    (own_rows, own_words, own_weights), (other_rows, other_words, other_weights) = own, other
    (table_rows, translations, trust), sums = table, np.zeros((len(sources), 2), np.float32)
    # For each target word, a chain of the source story's words that translate to it: (word, cell, next).
    heads, chains = np.full(width, -1, np.int32), np.empty((len(trust), 3), np.int32)
    found, used = np.zeros(len(table_rows), np.float32), 0
    for pair, source in enumerate(sources):
        first, last = own_rows[source], own_rows[source + 1]
        if pair == 0 or source != sources[pair - 1]:
            for link in range(used):
                heads[translations[chains[link, 1]]] = -1
            used = 0
            for i in range(first, last):
                for cell in range(table_rows[own_words[i]], table_rows[own_words[i] + 1]):
                    chains[used, 0], chains[used, 1] = i - first, cell
                    chains[used, 2], heads[translations[cell]] = heads[translations[cell]], used
                    used += 1
        for j in range(other_rows[targets[pair]], other_rows[targets[pair] + 1]):
            best, link = np.float32(0), heads[other_words[j]]
            while link >= 0:
                word, cell, link = chains[link, 0], chains[link, 1], chains[link, 2]
                best, found[word] = max(best, trust[cell]), max(found[word], trust[cell])
            sums[pair, 1] += other_weights[j] * best
        for word in range(last - first):
            sums[pair, 0] += own_weights[first + word] * found[word]
            found[word] = 0
    return sums


@kernel
def _compete(
    own: Cells, other: Cells, table: Cells, weights: Floats, periods: Ints, height: int, width: int
) -> Floats:
    (own_rows, own_words, _), (other_rows, other_words, _) = own, other
    table_rows, translations, strengths = table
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
