from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coburst.papers.editex import editex, neighbours

GROUPS = ["aeiouy", "bp", "ckq", "dt", "lr", "mn", "gj", "fpv", "sxz", "csz"]


def distance(one, other):
    return editex([one], [other], np.zeros(1, int), np.zeros(1, int))[0]


def by_the_recurrence(one, other):
    one, other = " " + one, " " + other

    def swap(a, b):
        return 0 if a == b else 1 if any(a in group and b in group for group in GROUPS) else 2

    def drop(word, place):
        return (
            1
            if word[place - 1] != word[place] and word[place - 1] in "hw"
            else swap(*word[place - 1 : place + 1])
        )

    @cache
    def edit(i, j):
        ways = [edit(i - 1, j) + drop(one, i)] if i else []
        ways += [edit(i, j - 1) + drop(other, j)] if j else []
        ways += [edit(i - 1, j - 1) + swap(one[i], other[j])] if i and j else []
        return min(ways, default=0)

    return edit(len(one) - 1, len(other) - 1)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("cat", "hat", 2), ("cat", "kat", 1), ("nelson", "neilsen", 2), ("ab", "abb", 0)],
)
def test_known_distances(one, other, expected):
    assert distance(one, other) == expected


@given(*[st.text("aechkwpfsz", max_size=7)] * 2)
def test_agrees_with_the_published_recurrence(one, other):
    assert distance(one, other) == by_the_recurrence(one, other)


def test_neighbours_are_the_nearest_above_the_floor():
    others = ["kanada", "kenya", "canadas", "", "2020"]
    left, right, _ = neighbours(["canada", "zebra", ""], others, keep=1, floor=0.7)
    assert [(word, others[other]) for word, other in zip(left, right, strict=True)] == [(0, "kanada")]
