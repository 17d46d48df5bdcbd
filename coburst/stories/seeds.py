"""The word pairs that linking starts from, each as a [source word, target word] matrix of weights."""

import numpy as np
import polars as pl

from coburst.arrays import Matrix
from coburst.decipher.lexicon import SCHEMA
from coburst.decipher.seeds import oriented
from coburst.stories.side import Side, pair_table

_LONGEST_GLOSS = 3  # words, stop words aside

# Letters that transliteration drops, confuses or doubles.
_SKELETON = [
    ("[st]ion", "sn"),
    ("c?ch", "C"),
    ("c([eiy])", "s$1"),
    ("g(e|y)$", "j"),
    ("ture", "Cr"),
    ("ph", "f"),
    ("x", "ks"),
    ("[cq]", "k"),
    ("z", "j"),
    ("^[aeiou]", "A"),
    ("^w", "v"),
    ("w([aeiou])", "v$1"),
    ("[aeiouyhw]", ""),
    *((f"{letter}+", letter) for letter in "bdfgjklmnprstv"),
]


def same_spelling(source: Side, target: Side) -> Matrix:
    """Numbers, and words left untranslated."""
    return pair_table(source, target, np.arange(len(source)), target.numbers(source.table["text"]))


def same_consonants(source: Side, target: Side) -> Matrix:
    """Words whose romanised consonants agree. The fewer those are, the likelier it is chance."""
    pairs = _skeletons(source).join(_skeletons(target), on="skeleton")
    weights = np.minimum((pairs["skeleton"].str.len_chars().to_numpy() - 1) / 4, 1)
    return pair_table(source, target, pairs["word"].to_numpy(), pairs["word_right"].to_numpy(), weights)


def _skeletons(side: Side) -> pl.DataFrame:
    skeleton = pl.col("skeleton").str.replace_all("[^a-z0-9]", "")
    for letters, sound in _SKELETON:
        skeleton = skeleton.str.replace_all(letters, sound)
    words = pl.DataFrame({"skeleton": side.romanised}, {"skeleton": pl.String}).with_row_index("word")
    words = words.filter(pl.col("skeleton").str.contains("^[a-z]")).with_columns(skeleton)
    return words.filter(pl.col("skeleton").str.len_chars() >= 2, pl.len().over("skeleton") <= 40)


def lexicon_entries(source: Side, target: Side, lexicon: pl.DataFrame) -> pl.DataFrame:
    """The lexicon with each side as a list of words. A file may have its columns either way round."""
    lexicon = (oriented(lexicon, source.terms, target.terms) if lexicon.height else lexicon).select(*SCHEMA)
    return lexicon.with_columns(
        source=source.words_in(lexicon["source"]), target=target.words_in(lexicon["target"])
    )


def lexicon_words(source: Side, target: Side, entries: pl.DataFrame) -> Matrix:
    """An entry of several words counts for each of them, but for less."""
    sizes = [pl.col(column).list.len() for column in ("source", "target")]
    pairs = (
        entries.filter(*(size.is_between(1, _LONGEST_GLOSS) for size in sizes))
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
