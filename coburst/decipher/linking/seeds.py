"""The word pairs that linking starts from, each as a [source word, target word] matrix of weights."""

import numpy as np
import polars as pl

from coburst.arrays import Matrix
from coburst.decipher.linking.side import Side, pair_table
from coburst.languages.respelling import skeleton

_LONGEST_GLOSS = 3  # words, stop words aside


def same_spelling(source: Side, target: Side) -> Matrix:
    """Numbers, and words left untranslated."""
    return pair_table(source, target, np.arange(len(source)), target.numbers(source.table["text"]))


def same_consonants(source: Side, target: Side) -> Matrix:
    """Words whose romanised consonants agree. The fewer those are, the likelier it is chance."""
    pairs = _skeletons(source).join(_skeletons(target), on="skeleton")
    weights = np.minimum((pairs["skeleton"].str.len_chars().to_numpy() - 1) / 4, 1)
    return pair_table(source, target, pairs["word"].to_numpy(), pairs["word_right"].to_numpy(), weights)


def _skeletons(side: Side) -> pl.DataFrame:
    words = pl.DataFrame({"skeleton": side.romanised}, {"skeleton": pl.String}).with_row_index("word")
    words = words.filter(pl.col("skeleton").str.contains("^[a-z]")).with_columns(skeleton(pl.col("skeleton")))
    return words.filter(pl.col("skeleton").str.len_chars() >= 2, pl.len().over("skeleton") <= 40)


def lexicon_words(source: Side, target: Side, entries: pl.DataFrame) -> Matrix:
    """From the columns of `Seeds.entries`. An entry of several words counts less for each of them."""
    own, other = (
        side.words_of(entries[f"{name}_words"]) for name, side in (("source", source), ("target", target))
    )
    sizes = [pl.col(column).list.len() for column in ("source", "target")]
    pairs = (
        pl.DataFrame({"source": own, "target": other})
        .filter(*(size.is_between(1, _LONGEST_GLOSS) for size in sizes))
        .with_columns(weight=1 / (sizes[0] * sizes[1]).sqrt())
        .explode("source")
        .explode("target")
        .group_by("source", "target")
        .agg(pl.col("weight").max())
    )
    return pair_table(
        source,
        target,
        source.numbers(pairs["source"]),
        target.numbers(pairs["target"]),
        pairs["weight"].to_numpy(),
    )
