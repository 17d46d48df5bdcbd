"""The hidden Markov model of word order (Vogel et al. 1996), for one sentence pair in one direction."""

from functools import partial
from typing import NamedTuple

import numpy as np

from coburst.arrays import Floats, Ints, kernel

REACH = 8  # Longer jumps share the weight of this one, and fade with distance.
NEGLIGIBLE = 3e-4  # Positions less likely than this are not followed.
LANES = 16  # Rows are padded to whole vector registers, so that no loop has a slow remainder.


class Moves(NamedTuple):
    """By context: the weight of a jump of d at [d + centre], and the total of the weights before it."""

    weights: Floats
    totals: Floats
    centre: int


def moves_from(jumps: Floats, longest: int) -> Moves:
    """Spread counts of (context, jump from -REACH to REACH) over sentences of up to `longest` words."""
    centre = longest + LANES + 1
    distances = np.arange(-centre, centre + 1)
    fading = (1 + np.maximum(abs(distances) - REACH, 0) / REACH) ** 2
    weights = jumps[:, distances.clip(-REACH, REACH) + REACH] / fading
    return Moves(np.ascontiguousarray(weights, np.float32), weights.cumsum(axis=1) - weights, centre)


@partial(kernel, fastmath=True)
def link_posteriors(
    affinity: Floats, n: int, unlinked: Floats, context: Ints, moves: Moves, jumps: Floats | None
) -> Floats:
    """P(word j comes from word i of the other sentence), shaped (j, i) like `affinity`.

    The other sentence has `n` words; columns past them are zeros. `unlinked` (j) is the affinity of coming
    from nowhere, which keeps the position. Expected jumps are added to `jumps`, if it is given.
    """
    m, width = affinity.shape
    weights, totals, centre = moves
    lanes = np.uint64(width)  # Unsigned indexes need no check for wrapping, so the loops vectorise.
    linked = np.zeros((m, width), np.float32)
    at = np.zeros((m + 1, width + 1), np.float32)  # Position 0 is before the sentence.
    at[0, 0] = 1
    scale = np.empty(m, np.float32)
    # The positions that word j may start from are live[firsts[j]:firsts[j + 1]].
    live, norms = np.empty(m * (n + 1), np.int64), np.empty(m * (n + 1), np.float32)
    firsts, count = np.zeros(m + 1, np.int64), 0
    for j in range(m):
        c = np.uint64(context[j])
        for k in range(n + 1):
            if at[j, k] > NEGLIGIBLE:
                shift = np.uint64(centre + 1 - k)
                live[count], norms[count] = k, 1 / (totals[c, centre + 1 - k + n] - totals[c, shift])
                weight = at[j, k] * norms[count]
                for i in range(lanes):
                    linked[j, i] += weight * weights[c, shift + i]
                count += 1
        firsts[j + 1], total = count, unlinked[j]
        for i in range(lanes):
            linked[j, i] *= affinity[j, i]
            total += linked[j, i]
        scale[j] = share = np.float32(1) / total
        for i in range(lanes):
            linked[j, i] *= share
            at[j + 1, i + np.uint64(1)] = linked[j, i]
        for k in live[firsts[j] : count]:
            at[j + 1, k] += at[j, k] * unlinked[j] * share

    after = np.zeros((m + 1, width + 1), np.float32)
    after[m] = 1
    ahead = np.empty(width, np.float32)
    for j in range(m - 1, -1, -1):
        c, share = np.uint64(context[j]), scale[j]
        for i in range(lanes):
            linked[j, i] *= after[j + 1, i + np.uint64(1)]
            ahead[i] = affinity[j, i] * after[j + 1, i + np.uint64(1)] * share
        for state in range(firsts[j], firsts[j + 1]):
            k, total = live[state], np.float32(0)
            shift = np.uint64(centre + 1 - k)
            for i in range(lanes):
                total += weights[c, shift + i] * ahead[i]
            after[j, k] = total * norms[state] + after[j + 1, k] * unlinked[j] * share
            if jumps is not None and at[j, k] * after[j, k] > 0.02:
                for to in range(max(k - 1 - REACH, 0), min(k + REACH, n)):
                    jump = to + 1 - k
                    jumps[c, jump + REACH] += at[j, k] * norms[state] * weights[c, centre + jump] * ahead[to]
    return linked
