"""One stream as the linker sees it: stories as sets of words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import polars as pl
from scipy import sparse

from coburst.arrays import Flags, Floats, Ints, Matrix, incidence, matrix, places_of, scaled
from coburst.decipher.linking.nearest import inverse_frequency
from coburst.languages import Language
from coburst.loader.terms import Terms

_LONGEST_NEW_WORD = 7  # characters
#: A term is bound if one same word stands beside it in more than this share of its uses.
_BOUND = 0.8


@dataclass(frozen=True)
class Phrases:
    table: pl.DataFrame  # as a side's
    stories: Matrix  # [story, phrase], ones
    parts: Matrix  # [phrase, word], ones


@dataclass(frozen=True)
class Side:
    """`table` has a row per word: `text`, `display` and `name`. Stop words and punctuation are left out.

    Unlike terms, words include those seen once: a rare name is the surest sign of a link.
    """

    terms: Terms
    table: pl.DataFrame
    stories: Matrix  # [story, word], ones
    titles: Matrix  # [story, word], ones
    bodies: Matrix  # [story, word], ones

    def __len__(self) -> int:
        return self.table.height

    @property
    def language(self) -> Language:
        return self.terms.language

    @property
    def days(self) -> Ints:
        return self.terms.corpus.days

    @cached_property
    def texts(self) -> list[str]:
        return self.table["text"].to_list()

    @cached_property
    def is_name(self) -> Flags:
        return self.table["name"].to_numpy()

    @cached_property
    def is_bound(self) -> Flags:
        """[word]: whether it seldom stands outside one phrase."""
        bound = self.terms.table["text"].filter(self.terms.held > _BOUND)
        return self.table["text"].is_in(bound.implode()).to_numpy()

    @cached_property
    def headed(self) -> Flags:
        """[story]: whether it has both a title and a text."""
        return np.asarray((np.diff(self.titles.indptr) > 0) & (np.diff(self.bodies.indptr) > 0))

    @cached_property
    def rarity(self) -> Floats:
        return inverse_frequency(self.stories).astype(np.float32)

    @cached_property
    def weighted(self) -> Matrix:
        """[story, word]: rarity, and more for a title above a text, for it says what the story is about."""
        return scaled(self.stories + scaled(self.titles, rows=0.5 * self.headed), columns=self.rarity)

    @cached_property
    def romanised(self) -> list[str]:
        return [self.language.romanise(text) for text in self.texts]

    @cached_property
    def is_latin(self) -> bool:
        latin = self.table["text"].str.contains(r"\p{Latin}").to_numpy()
        return bool(2 * latin[self.stories.indices].sum() > self.stories.nnz)

    @cached_property
    def phrases(self) -> Phrases:
        """The terms of several words, fragments of longer ones aside."""
        table = self.terms.table.with_row_index("term")
        table = table.filter(pl.col("words").list.len() > 1, self.terms.held <= _BOUND)
        table = table.filter(self.numbers(table["text"]) < 0)
        pieces = table.select("words").with_row_index("phrase").explode("words")
        words = self.numbers(pieces["words"])
        parts = matrix(
            pieces["phrase"].to_numpy()[words >= 0], words[words >= 0], 1, (table.height, len(self))
        )
        kept = np.diff(parts.indptr) > 1
        table = table.filter(kept)
        stories = self.terms.mentions[table["term"].to_numpy()].T.tocsr()
        return Phrases(table.select(self.table.columns), stories, parts[kept].sign())

    def numbers(self, texts: pl.Series) -> Ints:
        """Each text's word, or -1."""
        return places_of(texts, self.table["text"])

    def words_of(self, units: pl.Series) -> pl.Series:
        """From phrases as lists of units to lists of words, stop words and punctuation aside."""
        word, known = pl.element(), self.terms.words
        stop_words = [*self.language.stop_words, *compress(known.texts, known.is_stop)]
        words = units if self.language.spaced else units.list.join("").str.split(" ")
        return words.list.filter(~word.is_in(stop_words) & word.str.contains(r"\w"))


def side_of(terms: Terms) -> Side:
    corpus, words = terms.corpus, terms.words
    counts = words.capitals.counts.sum(axis=1)
    spellings = pl.DataFrame({"word": words.of_spelling, "display": corpus.spellings, "count": counts})
    commonest = spellings.sort("word", "count", "display", descending=[False, True, True]).filter(
        pl.col("word").is_first_distinct()
    )
    display = commonest["display"].str.strip_prefix("-")
    table = pl.DataFrame({"text": words.texts, "display": display, "name": display.str.contains(r"^\p{Lu}")})
    # Terms know better how a word is printed outside headlines.
    table = table.update(terms.table.select(table.columns), on="text", maintain_order="left")
    # Headlines capitalise common words too, but a name is seldom printed without its capital.
    in_lower_case = (spellings["display"] == spellings["display"].str.to_lowercase()).to_numpy()
    lower, total = (np.bincount(words.of_spelling, each) for each in (counts * in_lower_case, counts))
    table = table.with_columns(
        pl.col("name") & pl.Series((lower < 0.1 * total) | (not corpus.language.spaced))
    )
    kept = ~words.is_stop & ~words.is_mark & ~table["text"].str.contains("^https?:").to_numpy()
    if not corpus.language.spaced:
        kept &= ~table["text"].str.contains(r"^\p{Han}$").to_numpy()

    # Titles and texts take turns as rows.
    bounds = np.append(np.column_stack([corpus.offsets[:-1], corpus.title_ends()]), corpus.offsets[-1])
    fields = incidence(bounds, words.of_spelling[corpus.tokens], len(kept))[:, kept]
    fields.sum_duplicates()
    table, titles, bodies = table.filter(kept), fields[0::2].sign(), fields[1::2].sign()
    if not corpus.language.spaced:
        # The segmenter leaves a new name in pieces, which discovery has joined.
        in_pieces = pl.col("words").list.eval(pl.element().str.len_chars()).list.min() == 1
        short = pl.col("text").str.len_chars() <= _LONGEST_NEW_WORD
        new = ~pl.col("text").is_in(table["text"].implode())
        joined = terms.table.select(pl.col("name") & in_pieces & short & new).to_series()
        table = pl.concat([table, terms.table.filter(joined).select(table.columns)])
        bodies = sparse.hstack([bodies, terms.by_story[:, joined.to_numpy()]], format="csr")
        titles.resize(bodies.shape)
    return Side(terms, table, titles.maximum(bodies), titles, bodies)


def pair_table(
    source: Side, target: Side, sources: Ints, targets: Ints, weights: Floats | float = 1
) -> Matrix:
    """A [source word, target word] matrix of the pairs whose words both exist."""
    found = (sources >= 0) & (targets >= 0)
    values = np.broadcast_to(weights, len(found))[found]
    return matrix(sources[found], targets[found], values, (len(source), len(target)))


def entries(sources: pl.DataFrame, targets: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Pairs of row numbers in two tables of words or phrases, spelled out as dictionary entries."""
    own, other = sources[pairs["source"]], targets[pairs["target"]]
    return pairs.select(
        source=own["text"],
        target=other["text"],
        score=pl.col("score").cast(pl.Float64),
        name=own["name"] | other["name"],
        stories=pl.col("stories").cast(pl.Float64),
        source_display=own["display"],
        target_display=other["display"],
    )
