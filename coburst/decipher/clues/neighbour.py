"""The neighbour clue: a node's neighbours decipher to its counterpart's neighbours."""

import numpy as np

from coburst.arrays import Cells, Floats, Ints, Matrix, cells_of, kernel, matrix, row_sums, scaled
from coburst.decipher.pairs import Pairs
from coburst.loader.network import Edges
from coburst.threads import in_threads


def adjacency(edges: Edges, node_of_burst: Ints, nodes: int) -> Matrix:
    """Edges that are stored once, as a symmetric matrix over bursts or over their terms."""
    first, second = node_of_burst[edges.first], node_of_burst[edges.second]
    return matrix(
        np.append(first, second), np.append(second, first), np.tile(edges.weight, 2), (nodes, nodes)
    )


class NeighbourClue:
    """Ge et al., eq. 1: the weighted mean, over c's neighbours, of their best score with a neighbour of e.

    Weights are divided by c's own total. The paper prints the neighbour's, which leaves the clue unbounded.
    """

    def __init__(self, source_edges: Matrix, target_edges: Matrix) -> None:
        self._heard_by = scaled(source_edges, rows=1 / np.maximum(row_sums(source_edges), 1)).T.tocsr()
        self._target_edges = target_edges

    def scores(self, pairs: Pairs, known: Matrix) -> Floats:
        """`known` holds the current scores, [source node, target node]."""
        edges = self._target_edges
        asked = np.searchsorted(pairs.source, np.arange(known.shape[0] + 1, dtype=np.int32))
        arrays = (
            cells_of(self._heard_by),
            cells_of(known),
            (edges.indptr, edges.indices),
            (asked, pairs.target),
        )
        even, odd = in_threads(lambda first: _propagate(first, *arrays), (0, 1))
        even += odd
        return even


@kernel
def _propagate(
    first: int,
    heard_by: Cells,
    known: Cells,
    edges: tuple[Ints, Ints],
    asked: tuple[Ints, Ints],
) -> Floats:
    """Every second node finds its best score near each target node, and tells its neighbours."""
    listener_starts, listeners, weights = heard_by
    known_starts, known_targets, known_scores = known
    edge_starts, neighbours = edges
    asked_starts, asked_targets = asked
    clue, near = np.zeros(len(asked_targets), np.float32), np.zeros(len(edge_starts) - 1, np.float32)
    for node in range(first, len(listener_starts) - 1, 2):
        if listener_starts[node] == listener_starts[node + 1] or known_starts[node] == known_starts[node + 1]:
            continue
        for i in range(known_starts[node], known_starts[node + 1]):
            for other in neighbours[edge_starts[known_targets[i]] : edge_starts[known_targets[i] + 1]]:
                near[np.uint32(other)] = max(near[np.uint32(other)], known_scores[i])
        for i in range(listener_starts[node], listener_starts[node + 1]):
            start, stop, weight = asked_starts[listeners[i]], asked_starts[listeners[i] + 1], weights[i]
            heard, targets = clue[start:stop], asked_targets[start:stop]
            for pair in range(len(heard)):
                heard[pair] += weight * near[np.uint32(targets[pair])]  # unsigned: no check for wrapping
        if known_starts[node + 1] - known_starts[node] > len(near) // 200:
            near[:] = 0
            continue
        for i in range(known_starts[node], known_starts[node + 1]):
            for j in range(edge_starts[known_targets[i]], edge_starts[known_targets[i] + 1]):
                near[neighbours[j]] = 0
    return clue
