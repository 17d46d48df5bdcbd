"""What a dictionary says of any two words, well beyond the pairs that it lists."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from coburst.arrays import Matrix, matrix, places_of, row_numbers, row_sums, scaled
from coburst.caches import kept
from coburst.languages.cedict import cedict
from coburst.languages.grammar import ENGLISH
from coburst.languages.grammar.en import GLOSS_FILLERS, english_forms

LONGEST_PIECE = 4  # characters of a headword that is looked for inside a longer word


def numbered(texts: Iterable[str]) -> dict[str, int]:
    """Each distinct text's number, in the order of first use."""
    return {text: k for k, text in enumerate(dict.fromkeys(texts))}


def incidence_of(rows: Sequence[Iterable[str]], columns: dict[str, int]) -> Matrix:
    """A one wherever a row holds a column's key."""
    cells = [(row, columns[key]) for row, keys in enumerate(rows) for key in keys if key in columns]
    places = np.array(cells, np.int64).reshape(-1, 2)
    return matrix(places[:, 0], places[:, 1], 1, (len(rows), len(columns)))


def _cosine(counts: Matrix, smoothing: float, floor: float) -> Matrix:
    """The geometric mean of P(row | column) and P(column | row)."""
    table = scaled(counts, (row_sums(counts) + smoothing) ** -0.5, (row_sums(counts.T) + smoothing) ** -0.5)
    table.data[table.data < floor] = 0
    table.eliminate_zeros()
    return table


class Dictionary:
    """Entries (`source`, `target`, `name`) as a matrix of Chinese headwords by English stems."""

    def __init__(self, entries: pl.DataFrame, is_default: bool = False) -> None:
        self.entries, self.is_default = entries, is_default
        word = pl.col("word")
        grammatical = word.is_in(list(ENGLISH.closed))
        content_words = (~grammatical).sum().over("index")
        words = (
            entries.with_row_index()
            .select("index", "source", word=pl.col("target").str.to_lowercase().str.replace_all(r"\.", ""))
            .with_columns(word.str.extract_all(r"one's|'s|\w+"))
            .explode("word")
            .drop_nulls()
            .filter(~word.is_in(GLOSS_FILLERS) | (pl.len().over("index") == 1))
            # A gloss's content words share one vote, and its grammatical words get a tenth as much.
            .with_columns(
                weight=pl.when(grammatical & (content_words > 0)).then(0.1).otherwise(1)
                / content_words.clip(1)
            )
        )
        spellings = words["word"].unique()
        cells = words.group_by(
            "source", stem=word.replace_strict(spellings, list(map(ENGLISH.stem, spellings)))
        ).agg(pl.col("weight").max())
        self.headwords = cells["source"].unique().sort()
        stems = cells["stem"].unique().sort()
        self.rows = numbered(self.headwords)
        self.columns = numbered(stems)
        row, column = places_of(cells["source"], self.headwords), places_of(cells["stem"], stems)
        self.glosses = matrix(row, column, cells["weight"].to_numpy(), (len(self.rows), len(self.columns)))

    def stems_of(self, words: Sequence[str]) -> Matrix:
        """(stem, English word): the stems of each form of each part of a word."""
        parts = [re.findall(r"^'s$|\w+", word.replace(".", "")) for word in words]
        stems = [{ENGLISH.stem(form) for part in each for form in english_forms(part)} for each in parts]
        return incidence_of(stems, self.columns).T.tocsr()

    def listed(self, words: Sequence[str]) -> Matrix:
        """(Chinese word, stem): its own glosses, each weaker where there are many."""
        own = incidence_of([[word] for word in words], self.rows) @ self.glosses
        return scaled(own, (row_sums(own) + 1e-9) ** -0.5)

    def lists(self, chinese: Sequence[str], english: Sequence[str]) -> Matrix:
        """(Chinese word, English word): a one where the English is in a gloss of the Chinese."""
        return (self.listed(chinese) @ self.stems_of(english)).sign().tocsr()

    @cached_property
    def synonyms(self) -> Matrix:
        """(stem, stem): how often two stems gloss the same headword."""
        shared = self.glosses.T @ scaled(self.glosses, 1 / row_sums(self.glosses))
        return _cosine(shared.tocsr(), 0, floor=0.02)

    def pieces(self, words: Sequence[str] | pl.Series) -> Matrix:
        """(word, headword): the share of the word that each headword inside it takes up."""
        word, start = pl.col("word"), pl.col("start")
        starts = (
            pl.DataFrame({"word": words}, {"word": pl.String})
            .with_row_index()
            .with_columns(start=pl.int_ranges(word.str.len_chars()))
            .explode("start")
        )
        pieces = (
            pl.concat(
                starts.filter(start + n <= word.str.len_chars()).select(
                    "index", piece=word.str.slice(start, n), share=n / word.str.len_chars()
                )
                for n in range(1, LONGEST_PIECE + 1)
            )
            .join(self.headwords.rename("piece").to_frame().with_row_index("headword"), on="piece")
            .unique(["index", "headword"])
        )
        rows, columns, shares = (pieces[name].to_numpy() for name in ("index", "headword", "share"))
        return matrix(rows, columns, shares, (len(words), len(self.rows)))

    @cached_property
    def piece_meanings(self) -> Matrix:
        """(headword, stem): each entry's glosses, shared out among the headwords inside it."""
        pieces = self.pieces(self.headwords)
        # A word is no evidence about itself as a piece, unless it is one character.
        is_long = self.headwords.str.len_chars().to_numpy() > 1
        pieces.data[(pieces.data > 0.999) & is_long[row_numbers(pieces)]] = 0
        pieces.eliminate_zeros()
        shares = scaled(pieces.sign(), 1 / np.maximum(pieces.getnnz(axis=1), 1))
        return _cosine((shares.T @ self.glosses).tocsr(), 1, floor=0.004)


@kept
def default_dictionary() -> Dictionary:
    dictionary = Dictionary(cedict(), is_default=True)
    _ = dictionary.synonyms, dictionary.piece_meanings  # so that they are kept with it
    return dictionary
