"""Links and dictionary, each improved by the other in turn."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import polars as pl
from scipy.special import expit

from coburst.arrays import Matrix, row_numbers
from coburst.decipher.linking.dictionary import Evidence, induce_words
from coburst.decipher.linking.links import Links, find_links
from coburst.decipher.linking.names import with_names
from coburst.decipher.linking.nearest import Window
from coburst.decipher.linking.seeds import lexicon_words, same_consonants, same_spelling
from coburst.decipher.linking.side import Side, pair_table
from coburst.decipher.linking.spelling import Speller
from coburst.decipher.sound import SoundModel

_MOST_ROUNDS = 8
#: The rounds end when one adds less than this share to the expected number of right links.
_SETTLED = 0.03
#: A lexicon with this many pairs of words in the streams needs no guesses from romanisation.
_AMPLE_LEXICON = 20_000


def bootstrap(
    source: Side, target: Side, windows: Sequence[Window], lexicon: pl.DataFrame, keep: int
) -> tuple[Links, pl.DataFrame]:
    """Candidate links, and the dictionary's entries. `lexicon` is as `lexicon_entries` gives it."""
    speller = Speller(source, target)
    listed = lexicon_words(source, target, lexicon)
    known = listed.maximum(same_spelling(source, target))
    ample = listed.nnz >= _AMPLE_LEXICON
    guesses = Matrix(known.shape, dtype=np.float32) if ample else same_consonants(source, target)
    names = (lexicon_words(source, target, lexicon.filter("name")) >= 1) + (guesses > 0.7)
    model = speller.learn(row_numbers(names), names.indices)
    table, expected = known.maximum(guesses), 0.0
    for number in range(1 if ample else 0, _MOST_ROUNDS):
        links = find_links(source, target, table, windows, keep)
        margins, probabilities = links.margins, links.probabilities
        # From sound alone no link is very alike, so at first only its lead over its rivals counts.
        weights = probabilities * (margins >= 0) if number else expit(30 * (margins - 0.03))
        sure = weights > 0.5
        evidence = Evidence(source, target, links.where(sure), weights[sure].astype(np.float32))
        words = induce_words(evidence, known, partial(speller.score, model))
        before, expected = expected, float(probabilities.sum())
        if expected <= before * (1 + _SETTLED) or (ample and number > 1):
            break
        if not ample:
            examples = words.filter(pl.col("score") > 0.7)
            model = speller.learn(examples["source"].to_numpy(), examples["target"].to_numpy())
        table = known.maximum(_trusted(words, source, target, 1 if ample else 0.5)).maximum(
            _heard(guesses, speller, model)
        )
    return links, with_names(evidence, words, partial(speller.score_texts, model))


def _trusted(words: pl.DataFrame, source: Side, target: Side, power: float) -> Matrix:
    """A pair that only one link supports would do nothing but confirm that link.

    A `power` below 1 gives more say to a word's second and third translations, which no lexicon has supplied.
    """
    words = words.filter((pl.col("stories") > 1.2) | (pl.col("sound") > 2), pl.col("score") > 0.03)
    weights = np.minimum(1, 1.3 * words["score"].to_numpy() ** power)
    return pair_table(source, target, words["source"].to_numpy(), words["target"].to_numpy(), weights)


def _heard(guesses: Matrix, speller: Speller, model: SoundModel) -> Matrix:
    """The guesses from romanisation that the learned spelling bears out."""
    heard = guesses.copy()
    heard.data = expit(speller.score(model, row_numbers(heard), heard.indices) - 3)
    return heard.multiply(heard > 0.2).tocsr()
