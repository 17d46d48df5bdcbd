"""How strongly two words suggest each other, before their positions are considered."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from coburst.arrays import Cells, Floats, Ints, Matrix, cells_of, kernel, matrix, scaled
from coburst.blocks.bitext import Bitext
from coburst.blocks.dictionary import Dictionary, incidence_of, numbered
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import CONTENT, TAGS, table_rows

# The weights of a word's own gloss, of the glosses of its characters, and of an equal number, mark or
# grammatical word. Set on the odd-numbered lines of the Tsinghua set; see docs/blocks.md.
LISTED, COMPOSED, CERTAIN = 2.0, 8.0, 4.0
UNKNOWN = 0.002  # Two words of one class, of which nothing more is known.


def word_affinity(bitext: Bitext, dictionary: Dictionary) -> Floats:
    """For each cell, the evidence of the dictionary, of grammar and of spelling."""
    chinese, english = list(bitext.source.vocabulary), list(bitext.target.vocabulary)
    stems = dictionary.stems_of(english)
    # Grammatical words turn up in the glosses of all sorts of words, so little follows from them.
    inferred = scaled(stems, columns=np.array([0.1 if word in ENGLISH.closed else 1 for word in english]))
    certain = _grammar(bitext.source.vocabulary, bitext.target.vocabulary).maximum(
        spelled_alike(chinese, english)
    )
    left, right = zip(
        (dictionary.listed(chinese), LISTED * stems + dictionary.synonyms @ inferred),
        (COMPOSED * dictionary.pieces(chinese), dictionary.piece_meanings @ inferred),
        (CERTAIN * certain, sparse.identity(len(english), format="csr")),
        strict=True,
    )
    return look_up(bitext, sparse.hstack(left, "csr"), sparse.vstack(right, "csr"))


def _grammar(rows: dict[str, int], columns: dict[str, int]) -> Matrix:
    cells = {
        (rows[source], columns[target]): float(weight)
        for sources, targets, weight in sorted(table_rows("grammar.tsv"), key=lambda row: float(row[2]))
        for source in rows.keys() & sources.split()
        for target in columns.keys() & targets.split()
    }
    places = np.array(list(cells), np.int64).reshape(-1, 2)
    return matrix(places[:, 0], places[:, 1], np.array(list(cells.values())), (len(rows), len(columns)))


def spelled_alike(chinese: Sequence[str], english: Sequence[str]) -> Matrix:
    """A one for the same number, the same Latin word, or the same mark other than a comma."""
    targets = [ENGLISH.number_keys(word) | {word} - {","} for word in english]
    sources = [CHINESE.number_keys(word) | {word, *re.findall("[a-z]{2,}", word)} for word in chinese]
    keys = numbered(key for each in targets for key in each)
    return (incidence_of(sources, keys) @ incidence_of(targets, keys).T).minimum(1).tocsr()


def class_table() -> Floats:
    """(Chinese tag, English tag): the affinity of two words of which only the tags are known."""
    mark, name = TAGS.index("."), TAGS.index("R")
    content = np.array([tag in CONTENT for tag in TAGS])
    table = np.where(content[:, None] & content, 0.5, 0.1)
    table[mark, :] = table[:, mark] = 0.01
    table[mark, mark] = 0.1
    for group in ("NR", "VGE", "JA", "Q", "PLT", "OD", "CS", "X"):
        members = [TAGS.index(tag) for tag in group]
        table[np.ix_(members, members)] = 1
    table[name, name] = 3
    return (UNKNOWN * table).astype(np.float32)


def look_up(bitext: Bitext, left: Matrix, right: Matrix) -> Floats:
    """Each cell's value in `left @ right`, a (Chinese word, English word) table too full to hold whole."""
    cells = np.empty(bitext.cell_starts[-1], np.float32)
    _gather(bitext.rows, bitext.target.ids, cells_of(left), cells_of(right), right.shape[1], cells)
    return cells


@kernel
def _gather(rows: Ints, english: Ints, left: Cells, right: Cells, width: int, cells: Floats) -> None:
    (starts, keys, shares), (offsets, columns, values) = left, right
    dense, held = np.zeros(width, np.float32), -1
    for word, cell, first, last in rows:
        if word != held:
            dense[:], held = 0, word
            for key in range(starts[word], starts[word + 1]):
                for at in range(offsets[keys[key]], offsets[keys[key] + 1]):
                    dense[columns[at]] += shares[key] * values[at]
        for token in range(first, last):
            cells[cell + token - first] = dense[english[token]]
