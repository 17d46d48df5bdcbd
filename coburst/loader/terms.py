"""A stream's terms, and the stories that mention them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coburst.arrays import Flags, Floats, Ints, Matrix, matrix, places_of
from coburst.languages import Language
from coburst.loader.acronyms import expansions
from coburst.loader.corpus import Corpus
from coburst.loader.discovery import discover
from coburst.loader.words import Words, words_of

#: The paper's pi: terms are adjacent if they stand side by side more often than this.
ADJACENT_ABOVE = 5


@dataclass(frozen=True)
class Terms:
    """A pure function of a corpus. Terms are numbered in the order of their texts.

    `table` has a row per term: `text`, `display` (as usually printed), `words` (its normalised words),
    `name` (whether it looks like one), `stories` (reprints aside), `expansion` (the term that an acronym
    stands for, or -1), and `left` and `right`:
    the share of its occurrences in which one same word precedes it, and follows it.
    """

    corpus: Corpus
    words: Words
    table: pl.DataFrame
    mentions: Matrix  # [term, story], ones
    originals: Flags  # [story]: False for reprints
    adjacent: Ints  # [pair, 2]: terms that often stand side by side
    adjacent_mentions: Matrix  # [pair, story], ones

    def __len__(self) -> int:
        return self.table.height

    @property
    def language(self) -> Language:
        return self.corpus.language

    @cached_property
    def texts(self) -> list[str]:
        return self.table["text"].to_list()

    @cached_property
    def by_story(self) -> Matrix:
        """[story, term], ones."""
        return self.mentions.T.tocsr()

    @cached_property
    def expanded(self) -> Ints:
        """Each term itself, or the one that it stands for if it is an acronym."""
        expansion = self.column("expansion")
        return np.where(expansion >= 0, expansion, np.arange(len(self)))

    @cached_property
    def held(self) -> Floats:
        """The larger of `left` and `right`: near 1 for a term that is only a piece of a longer one."""
        return np.asarray(np.maximum(self.column("left"), self.column("right")))

    def column(self, name: str) -> NDArray[Any]:
        return self.table[name].to_numpy()

    def numbers(self, texts: pl.Series) -> Ints:
        """Each text's term, or -1."""
        return places_of(texts, self.table["text"])


def find_terms(corpus: Corpus) -> Terms:
    words = words_of(corpus)
    running = words.of_spelling[corpus.tokens]
    originals = corpus.originals(running)
    found = discover(corpus, words, running, originals)
    del running
    language, grams = corpus.language, found.grams
    printed = pl.Series(found.printed.ravel()).replace(-1, None)

    def spelled(of_spelling: list[str] | pl.Series) -> pl.Series:
        tokens = pl.Series(of_spelling, dtype=pl.String).gather(printed)
        return tokens.reshape(found.printed.shape).arr.to_list().list.drop_nulls()

    parts = spelled(pl.Series(words.texts).gather(words.of_spelling))
    # A name keeps its inflections: "united states".
    inflected = pl.Series(found.is_name) & (parts.list.len() > 1)
    variants = pl.DataFrame(
        {
            "text": language.join(spelled(words.plain)).zip_with(inflected, language.join(parts)),
            "display": language.join(spelled(corpus.spellings)),
            "words": parts,
            "name": found.is_name,
            "count": grams.count[found.chosen],
            "left": found.inside[:, 0].astype(np.float32),
            "right": found.inside[:, 1].astype(np.float32),
        }
    )
    # One text may have been cut in several ways.
    term_of = variants["text"].rank("dense").cast(pl.Int32).to_numpy() - 1
    table = variants.sort("text", "count", descending=[False, True], maintain_order=True)
    table = table.filter(pl.col("text").is_first_distinct()).drop("count")
    merge = matrix(term_of, np.arange(len(term_of)), 1, (table.height, len(term_of)))
    mentions = (merge @ grams.mentions(found.chosen, corpus.offsets)).sorted_indices()
    mentions.data[:] = 1
    table = table.with_columns(stories=pl.Series(mentions @ originals.astype(np.float32)).cast(pl.Int32))

    table = table.with_columns(expansion=expansions(table, mentions, language))

    term_of_gram = np.full(len(grams.length), -1, np.int32)
    term_of_gram[found.chosen] = term_of
    joined = []
    for length, longer in grams.longer():
        frequent = longer[grams.count[longer] > ADJACENT_ABOVE]
        lefts, rights = (term_of_gram[half].T for half in grams.halves(frequent, length))
        rows, joints = np.nonzero((lefts >= 0) & (rights >= 0))
        joined.append(np.stack([frequent[rows], lefts[rows, joints], rights[rows, joints]], axis=1))
    pairs = np.concatenate(joined)
    return Terms(
        corpus, words, table, mentions, originals, pairs[:, 1:], grams.mentions(pairs[:, 0], corpus.offsets)
    )
