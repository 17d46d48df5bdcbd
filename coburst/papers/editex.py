"""Editex (Zobel and Dart 1996): an edit distance in which letters that sound alike cost less to swap."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from coburst.arrays import Floats, Ints, kernel, ranks, slices
from coburst.decipher.sound import letters_of
from coburst.threads import THREADS

_GROUPS = ["aeiouy", "bp", "ckq", "dt", "lr", "mn", "gj", "fpv", "sxz", "csz"]
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_START = len(_LETTERS)


def _swap_cost(one: str, other: str) -> int:
    return 0 if one == other else 1 if any(one in group and other in group for group in _GROUPS) else 2


_SWAP = np.array([[_swap_cost(one, other) for other in _LETTERS + " "] for one in _LETTERS + " "], np.int32)
# What it costs to drop a letter, given the one before it; "h" and "w" are often silent.
_DROP = np.where(
    np.array([letter in "hw" for letter in _LETTERS + " "])[:, None], np.minimum(_SWAP, 1), _SWAP
)


def editex(words: Sequence[str], others: Sequence[str], left: Ints, right: Ints) -> Ints:
    """The distance between words[left[i]] and others[right[i]], counting their Latin letters."""
    own, other = letters_of(words), letters_of(others)
    pairs = (left.astype(np.int64), right.astype(np.int64))
    return _distances(own.codes, own.offsets, other.codes, other.offsets, *pairs, _SWAP, _DROP)


def neighbours(
    words: Sequence[str], others: Sequence[str], keep: int, floor: float
) -> tuple[Ints, Ints, Floats]:
    """Each word's `keep` nearest others, with their similarity, which is at least `floor` and at most 1."""
    left, right = _shortlist(words, others)
    own, other = (np.array([len(text) for text in texts], np.int32) for texts in (words, others))
    similarity = 1 - editex(words, others, left, right) / (2 * np.maximum(own[left], other[right]))
    chosen = (similarity >= floor) & (ranks(left, similarity) < keep)
    return left[chosen], right[chosen], similarity[chosen]


def _shortlist(words: Sequence[str], others: Sequence[str]) -> tuple[Ints, Ints]:
    """Pairs with a like first letter and half their letters in common: all pairs would take minutes."""
    found = [np.zeros((2, 0), np.int64)]
    starts = np.array([_LETTERS.find(text[:1] or " ") for text in words])
    other_starts = np.array([_LETTERS.find(text[:1] or " ") for text in others])
    for letter in range(len(_LETTERS)):
        rows = np.flatnonzero(starts == letter)
        columns = np.flatnonzero(np.isin(other_starts, np.flatnonzero(_SWAP[letter] < 2)))
        choices = [others[column] for column in columns.tolist()]
        for part in slices(len(rows), 512):
            queries = [words[row] for row in rows[part]]
            alike = cdist(
                queries, choices, scorer=Levenshtein.normalized_similarity, score_cutoff=0.5, workers=THREADS
            )
            left, right = np.nonzero(alike)
            found.append(np.stack([rows[part][left], columns[right]]))
    left, right = np.concatenate(found, axis=1)
    return left, right


@kernel
def _distances(
    own: Ints,
    own_offsets: Ints,
    other: Ints,
    other_offsets: Ints,
    left: Ints,
    right: Ints,
    swap: Ints,
    drop: Ints,
) -> Ints:
    distances = np.empty(len(left), np.int32)
    for pair in range(len(left)):
        one = own[own_offsets[left[pair]] : own_offsets[left[pair] + 1]]
        two = other[other_offsets[right[pair]] : other_offsets[right[pair] + 1]]
        row = np.zeros(len(two) + 1, np.int32)
        for j in range(len(two)):
            row[j + 1] = row[j] + drop[two[j - 1] if j else _START, two[j]]
        for i in range(len(one)):
            dropping = drop[one[i - 1] if i else _START, one[i]]
            diagonal, row[0] = row[0], row[0] + dropping
            for j in range(len(two)):
                adding = row[j] + drop[two[j - 1] if j else _START, two[j]]
                best = min(row[j + 1] + dropping, adding, diagonal + swap[one[i], two[j]])
                diagonal, row[j + 1] = row[j + 1], best
        distances[pair] = row[-1]
    return distances
