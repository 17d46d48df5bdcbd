"""The hidden Markov model of word order (Vogel et al. 1996), for one sentence pair in one direction."""

import numpy as np
from numba import njit

from coburst.arrays import Floats, Ints

REACH = 8  # Jumps this long or longer share one weight a direction.


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def link_posteriors(
    affinity: Floats, unlinked: Floats, context: Ints, jumps: Floats, jump_counts: Floats
) -> Floats:
    """P(word j comes from word i of the other sentence), shaped (j, i) like `affinity`.

    `unlinked` (j) is the affinity of coming from nowhere, which keeps the position. `jumps` (context, jump)
    weighs the move into word j by `context[j]`; the expected moves are added to `jump_counts`.
    """
    m, n = affinity.shape
    size = n + 1  # Position 0 is before the sentence.
    move = np.empty((len(jumps), 2 * size), np.float32)  # From k to i at [i - k + size].
    for d in range(-size, size):
        far = max(abs(d) - REACH, 0)
        move[:, d + size] = jumps[:, min(max(d, -REACH), REACH) + REACH] / (1 + far / REACH) ** 2
    norm = np.empty((len(jumps), size), np.float32)
    for c in range(len(jumps)):
        for k in range(size):
            norm[c, k] = 1 / move[c, size + 1 - k : 2 * size - k].sum()

    at = np.zeros((m + 1, size), np.float32)
    at[0, 0] = 1
    linked = np.zeros((m, n), np.float32)
    scale = np.empty(m, np.float32)
    for j in range(m):
        c, row = context[j], linked[j]
        for k in range(size):
            if at[j, k] > 1e-6:
                weight, moves = at[j, k] * norm[c, k], move[c, size + 1 - k :]
                for i in range(n):
                    row[i] += weight * moves[i]
        total = unlinked[j]
        for i in range(n):
            row[i] *= affinity[j, i]
            total += row[i]
        scale[j] = 1 / total
        for i in range(n):
            row[i] *= scale[j]
            at[j + 1, i + 1] = row[i]
        for k in range(size):
            if at[j, k] > 1e-6:
                at[j + 1, k] += at[j, k] * unlinked[j] * scale[j]

    after = np.ones(size, np.float32)
    ahead = np.empty(n, np.float32)
    moved = np.zeros_like(move)
    for j in range(m - 1, -1, -1):
        c = context[j]
        for i in range(n):
            linked[j, i] *= after[i + 1]
            ahead[i] = affinity[j, i] * after[i + 1] * scale[j]
        for k in range(size):
            if at[j, k] > 1e-6:
                moves, counts = move[c, size + 1 - k :], moved[c, size + 1 - k :]
                weight, total = at[j, k] * norm[c, k], np.float32(0)
                for i in range(n):
                    total += moves[i] * ahead[i]
                    counts[i] += weight * moves[i] * ahead[i]
                after[k] = total * norm[c, k] + after[k] * unlinked[j] * scale[j]
            else:
                after[k] = 0
    for c in range(len(jumps)):
        for d in range(max(-REACH, -size), min(REACH + 1, size)):
            jump_counts[c, d + REACH] += moved[c, d + size]
    return linked
