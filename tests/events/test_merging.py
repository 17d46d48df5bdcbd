from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from coburst.events.merging import merge_groups


def partition(groups):
    return {frozenset(np.flatnonzero(groups == group).tolist()) for group in set(groups)}


def merged_slowly(likeness, bar):
    groups = [[member] for member in range(len(likeness))]
    while len(groups) > 1:
        mean, one, other = max((likeness[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2))
        if mean <= bar:
            break
        groups = [group for group in groups if group not in (one, other)] + [one + other]
    return set(map(frozenset, groups))


@given(st.integers(1, 12), st.floats(0.05, 0.8), st.integers(0, 10**6))
def test_chains_merge_what_taking_the_best_pair_each_time_does(count, bar, seed):
    random = np.random.default_rng(seed)
    upper = np.triu(random.random((count, count), np.float32) * (random.random((count, count)) < 0.5), 1)
    likeness = upper + upper.T
    groups = merge_groups(sparse.csr_matrix(likeness), np.ones(count), np.arange(count), bar)
    assert partition(groups) == merged_slowly(likeness, bar)


def test_one_stray_link_does_not_join_two_groups():
    likeness = np.kron(np.eye(2), np.full((4, 4), 0.6)).astype(np.float32) * (1 - np.eye(8, dtype=np.float32))
    likeness[0, 7] = likeness[7, 0] = 0.5
    groups = merge_groups(sparse.csr_matrix(likeness), np.ones(8), np.arange(8), 0.1)
    assert partition(groups) == {frozenset(range(4)), frozenset(range(4, 8))}
