"""A name's type from the company that it keeps: things happen "in" a place, and a person "told" someone.

One sentence says little, so the tagger often errs. All of a name's sentences together say much.
"""

import numpy as np
import polars as pl
from scipy.special import softmax

from coburst.arrays import Flags, Floats, Matrix, matrix, positions_in, row_sums, scaled
from coburst.entities.forms import sampled
from coburst.entities.spans import ends_of
from coburst.entities.text import Text

_LOOKED_AT = 60  # spans of a form
_ROUNDS = 3
#: A neighbour is believed to differ between types only as far as it has more uses than this.
_SMOOTHING = 3.0
#: Neighbours are far from independent, so n of them count as this times the root of n.
_WORTH = 0.8


def neighbours_of(text: Text, spans: pl.DataFrame, keys: pl.Series) -> Matrix:
    """[key, neighbour]: how often each word, and each two, stand before a form, and after it."""
    some = sampled(spans, _LOOKED_AT)
    (starts, stops), rows = ends_of(some), positions_in(keys.to_numpy())(some["key"].to_numpy())
    # A capitalised neighbour belongs to another name, and which one says little.
    words = np.where(text.capitals & (text.lower < 0.5), 0, text.table["plain"].rank("dense").to_numpy())
    size, tokens = np.int64(len(words) + 1), text.tokens
    before, after = words[tokens[starts - 1]], words[tokens[stops]]
    earlier, later = words[tokens[starts - 2]], words[tokens[np.minimum(stops + 1, len(tokens) - 1)]]
    kinds = [before, after, before * size + earlier, after * size + later]
    found = np.concatenate([4 * each.astype(np.int64) + kind for kind, each in enumerate(kinds)])
    distinct, columns = np.unique(found, return_inverse=True)
    rows = np.tile(rows, len(kinds))
    return matrix(rows[rows >= 0], columns[rows >= 0], 1, (len(keys), len(distinct)))


def company_odds(neighbours: Matrix, prior: Floats, known: Flags) -> Floats:
    """[form, type]: naive Bayes, begun on the forms that are `known`, and then taught by all the others.

    `prior` holds the log odds from all else.
    """
    counts = scaled(neighbours, rows=2 / np.sqrt(np.maximum(row_sums(neighbours), 1)))
    odds, weights = np.zeros_like(prior), known.astype(np.float32)
    for _ in range(_ROUNDS):
        shares = softmax(prior + odds, axis=1) * weights[:, None]
        seen = counts.T @ shares
        usual = (seen.sum(axis=0) + 1) / (seen.sum() + prior.shape[1])
        # Without a form's own share, a neighbour that only it has would confirm whatever it was taken for.
        others = seen[counts.indices] - counts.data[:, None] * np.repeat(
            shares, np.diff(counts.indptr), axis=0
        )
        lifts = np.log(
            (others.clip(0) / usual + _SMOOTHING) / (others.sum(axis=1, keepdims=True) + _SMOOTHING)
        )
        sums = Matrix((counts.data, np.arange(counts.nnz), counts.indptr), (len(prior), counts.nnz))
        odds = _WORTH * (sums @ lifts)
        weights = np.maximum(known, 0.5)
    return np.asarray(odds - odds.max(axis=1, keepdims=True), np.float32)
