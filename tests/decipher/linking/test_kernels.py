"""The compiled loops, against the dense arithmetic that they stand for."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from coburst.arrays import Matrix
from coburst.decipher.linking.matching import explained
from coburst.decipher.linking.nearest import Window, nearest_stories

CELL = st.integers(0, 3)
WINDOWS = [Window(np.arange(3), np.arange(5)), Window(np.arange(3, 6), np.arange(2, 7))]


def table(*shape):
    return arrays(np.float32, shape, elements=CELL, fill=st.nothing())


@given(table(6, 4), table(7, 4), st.integers(1, 6), st.integers(1, 4), CELL)
def test_nearest_stories_are_the_best_of_each_row_and_column(source, target, forward, backward, floor):
    dense = np.zeros((6, 7))
    for window in WINDOWS:
        dense[np.ix_(window.sources, window.targets)] = source[window.sources] @ target[window.targets].T

    def is_among_best(axis, keep):
        return np.argsort(-dense, axis, kind="stable").argsort(axis) < keep

    expected = dense * (is_among_best(1, forward) | is_among_best(0, backward)) * (dense > floor)
    found = nearest_stories(Matrix(source), Matrix(target), WINDOWS, forward, backward, floor)
    assert np.array_equal(found.toarray(), expected)


@given(table(4, 5), table(4, 6), table(5, 6), st.lists(st.tuples(CELL, CELL)))
def test_a_word_is_explained_by_its_best_translation_in_the_other_story(source, target, trust, pairs):
    sources, targets = np.array(pairs, np.int32).reshape(-1, 2).T
    found = explained(Matrix(source), Matrix(target), Matrix(trust / 4), sources, targets)
    for own, other, sums in zip(source[sources], target[targets], found, strict=True):
        present = trust / 4 * np.outer(own > 0, other > 0)
        assert sums.tolist() == [own @ present.max(axis=1), other @ present.max(axis=0)]
