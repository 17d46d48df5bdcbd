"""A corpus as the finders of names read it: each token's word, its shape, and the key of any run of them."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, kernel, offsets_of, positions_in, ranges
from coburst.languages import Language
from coburst.languages.base import code_points
from coburst.languages.naming import naming
from coburst.loader.capitals import OPENING, capitals_of
from coburst.loader.corpus import Corpus
from coburst.loader.forms import Forms
from coburst.loader.words import Words

#: What writers differ on inside a name: Jong-un and Jong Un, St. and St.
_IGNORED = tuple(map(ord, " ·・.'’‐-"))
_LATIN = r"^[\p{Latin}\d.&'’-]*\p{Latin}[\p{Latin}\d.&'’-]*$"
_ALWAYS_OPENS = 12  # sentences
#: With fewer, as in one sentence, a call to polars costs more than the work.
_FEW_SPELLINGS = 500
_BASE = 0x1E3779B97F4A7C15


class Shape(IntEnum):
    MARK = 0
    NUMBER = 1
    LOWER = 2
    CAPITAL = 3
    UPPER = 4
    CASELESS = 5
    #: Punctuation that may stand inside a name.
    DOT = 6


def keys_of(texts: pl.Series) -> Ints:
    """Each text's form."""
    return _digests(texts)[0]


def _digests(texts: pl.Series) -> tuple[Ints, Ints]:
    """The key of two texts run together is the first's times the second's factor, plus the second's."""
    return _polynomials(code_points(texts.str.join("").item()), offsets_of(texts.str.len_chars().to_numpy()))


@kernel
def _polynomials(codes: Ints, offsets: Ints) -> tuple[Ints, Ints]:
    keys, factors = np.zeros(len(offsets) - 1, np.int64), np.ones(len(offsets) - 1, np.int64)
    for text in range(len(keys)):
        for code in codes[offsets[text] : offsets[text + 1]]:
            if code not in _IGNORED:
                keys[text] = keys[text] * _BASE + code
                factors[text] *= _BASE
    return keys, factors


@dataclass(frozen=True)
class Text:
    corpus: Corpus
    #: For each spelling: `printed`, `plain`, `word`, `word_class`, and `lower`, the share of its word's uses
    #: that are in lower case where a capital would say something; null if it has no such uses. It is
    #: `foreign` if it is in Latin letters, and the stream is not.
    table: pl.DataFrame
    #: [token]: whether a capital says something here, as it does not in title case or after a full stop.
    telling: Flags
    forms: Forms

    @staticmethod
    def learned(corpus: Corpus, words: Words) -> "Text":
        """Of a stream, which says itself what its words are like."""
        signs, capitals = naming(corpus.language), words.capitals
        classes = signs.word_classes(words.texts)
        table = pl.DataFrame({"printed": corpus.spellings, "plain": words.plain}).with_columns(
            word=signs.own_words(pl.Series(words.texts, dtype=pl.String)).gather(words.of_spelling),
            word_class=pl.Series(classes, dtype=pl.String).gather(words.of_spelling),
        )
        is_lower = table["printed"].str.contains(r"^\P{Lu}*\p{Ll}\P{Lu}*$").to_numpy()
        uses = np.where(is_lower, capitals.counts.sum(axis=1), capitals.counts[:, :OPENING].sum(axis=1))
        is_lower = is_lower | capitals.mark_nouns(words.of_spelling)[words.of_spelling]
        counts = table.with_columns(uses=uses, lower=uses * is_lower)
        share = (pl.col("lower").sum().over("plain") / pl.col("uses").sum().over("plain")).fill_nan(None)
        lower = counts.select(share.cast(pl.Float32)).to_series()
        # A word that only ever opens a sentence is an ordinary one if it often does, or is inflected.
        unclear = (lower.is_null() & pl.Series(capitals.has_capital)).arg_true()
        inflected = [corpus.language.lemma(word) != word for word in table["plain"].gather(unclear)]
        is_frequent = capitals.counts[unclear, OPENING] >= _ALWAYS_OPENS
        lower = lower.scatter(unclear.filter(pl.Series(np.array(inflected, bool) | is_frequent)), 1)
        is_latin, is_worded = (table["plain"].str.contains(each).to_numpy() for each in (_LATIN, r"\p{L}"))
        all_uses = capitals.counts.sum(axis=1)
        foreign = is_latin & (2 * all_uses[is_latin].sum() < all_uses[is_worded].sum())
        return Text(
            corpus, table.with_columns(lower, foreign=foreign), capitals.places < OPENING, words.forms
        )

    @property
    def language(self) -> Language:
        return self.corpus.language

    @property
    def tokens(self) -> Ints:
        return self.corpus.tokens

    def sample(self, most_tokens: int) -> "Text":
        """Stories from all its days."""
        corpus, step = self.corpus, len(self.tokens) // most_tokens + 1
        lengths = np.diff(corpus.offsets)[::step]
        kept = ranges(corpus.offsets[:-1:step], lengths)
        per_story = (each[::step] for each in (corpus.days, corpus.keys, corpus.digests))
        fewer = Corpus(self.language, corpus.spellings, self.tokens[kept], offsets_of(lengths), *per_story)
        return Text(fewer, self.table, self.telling[kept], self.forms)

    def vocabulary(self) -> pl.DataFrame:
        """What `Vocabulary` needs to read other text in the same way."""
        return self.table.drop("printed").unique("plain", keep="first", maintain_order=True)

    def among(self, words: Collection[str]) -> Flags:
        """[spelling]: whether it or its word is one of these."""
        if self.table.height < _FEW_SPELLINGS:
            return np.array([word in words or plain in words for word, plain in self._words], bool)
        listed = pl.Series(list(words), dtype=pl.String).implode()
        return (self.table["word"].is_in(listed) | self.table["plain"].is_in(listed)).to_numpy()

    @cached_property
    def _words(self) -> list[tuple[str, ...]]:
        return self.table.select("word", "plain").rows()

    @cached_property
    def shapes(self) -> Ints:
        printed = pl.col("printed").str
        rules = {
            Shape.DOT: (pl.col("plain") == self.language.name_dot) & (not self.language.spaced),
            Shape.UPPER: printed.contains(r"^-?(\p{Lu}[\d.&-]*){2,}s?$|^\p{Lu}-?\d"),
            Shape.CAPITAL: printed.contains(r"\p{Lu}") & ~printed.contains("://", literal=True),
            Shape.LOWER: printed.contains(r"\p{Ll}"),
            Shape.CASELESS: printed.contains(r"\p{L}"),
            Shape.NUMBER: printed.contains(r"\d"),
        }
        first = pl.coalesce(
            *(pl.when(rule).then(int(shape)) for shape, rule in rules.items()), int(Shape.MARK)
        )
        return self.table.select(first.cast(pl.Int8)).to_series().to_numpy()

    @cached_property
    def sizes(self) -> Ints:
        """[spelling]: its characters."""
        return self.table["plain"].str.len_chars().to_numpy().astype(np.int32)

    @cached_property
    def lower(self) -> Floats:
        return self.table["lower"].fill_null(0).to_numpy()

    def are_unclear(self, starts: Ints, stops: Ints) -> Flags:
        """[run]: whether it is one word that opens a sentence, and was never seen anywhere else in one."""
        is_new = self.table["lower"].is_null().to_numpy() & (self.shapes != Shape.UPPER) & ~self.foreign
        return np.asarray((stops - starts == 1) & ~self.telling[starts] & is_new[self.tokens[starts]])

    @cached_property
    def foreign(self) -> Flags:
        return self.table["foreign"].to_numpy()

    @cached_property
    def capitals(self) -> Flags:
        """[spelling]."""
        return np.asarray((self.shapes == Shape.CAPITAL) | (self.shapes == Shape.UPPER))

    @property
    def nouns_have_capitals(self) -> bool:
        """As in German."""
        return bool(self.language.noun_markers)

    @cached_property
    def has_capitals(self) -> bool:
        """Whether capitals mark its names."""
        uses = np.bincount(self.shapes[self.tokens[:100_000]], minlength=len(Shape))
        return bool(uses[Shape.CASELESS] < uses[Shape.LOWER]) and not self.nouns_have_capitals

    @cached_property
    def digests(self) -> tuple[Ints, Ints]:
        return _digests(self.table["word"])

    def keys(self, starts: Ints, stops: Ints) -> Ints:
        return _keys(self.tokens, *self.digests, starts.astype(np.int64), stops.astype(np.int64))

    def stories(self, positions: Ints) -> Ints:
        return np.searchsorted(self.corpus.offsets, positions, "right").astype(np.int32) - 1

    def particles(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
        """How many characters at each end of a run are no part of its name, as 와 in 젤렌스키와 is not."""
        if not self.language.particles:
            return 0 * starts, 0 * stops
        sides = pl.col("plain").str.split(pl.col("word"))
        both = pl.when(sides.list.len() == 2).then(sides).list
        cut = self.table.select(before=both.first(), after=both.last()).select(pl.all().str.len_chars())
        cut = cut.fill_null(0).cast(pl.Int64)
        before, after = cut.to_numpy().T
        return before[self.tokens[starts]], after[self.tokens[stops - 1]]

    def printings(self, starts: Ints, stops: Ints) -> Ints:
        """As `keys`, but different for each way of printing a form."""
        numbers = np.arange(1, self.table.height + 1)
        factors = np.full(len(numbers), _BASE)
        return _keys(self.tokens, numbers, factors, starts.astype(np.int64), stops.astype(np.int64))

    def keys_of_phrases(self, phrases: pl.Series) -> Ints:
        """The forms that phrases from elsewhere, such as a lexicon, have in this text."""
        language = self.language
        if not language.spaced:
            return keys_of(
                pl.Series(language.normalise("\n".join(["", *phrases])).split("\n")[1:], dtype=pl.String)
            )
        tokens = language.prepare(phrases).str.extract_all(language.token)
        printed = tokens.explode().drop_nulls().unique()
        known = self.table.unique("plain")
        words = pl.Series(map(language.normalise, printed), dtype=pl.String).replace(
            known["plain"], known["word"]
        )
        return keys_of(tokens.list.eval(pl.element().replace(printed, words)).list.join(""))

    def printed(self, starts: Ints, stops: Ints) -> pl.Series:
        return self._joined("printed", starts, stops).str.replace_all(r" \.", ".")

    def term_texts(self, starts: Ints, stops: Ints) -> pl.Series:
        """As a term's `text` is written: a name of several words keeps its inflections."""
        plain, words = (self._joined(column, starts, stops) for column in ("plain", "word"))
        return plain.zip_with(pl.Series(stops - starts > 1), words)

    def _joined(self, column: str, starts: Ints, stops: Ints) -> pl.Series:
        """Most runs are one token, and joining is slow."""
        texts, longer = self.table[column].gather(self.tokens[starts]), np.flatnonzero(stops - starts > 1)
        if len(longer):
            texts = texts.scatter(
                longer, self.language.join(self.parts(column, starts[longer], stops[longer]))
            )
        return texts.str.strip_prefix("-")

    def readings(self, spans: pl.DataFrame) -> pl.DataFrame:
        """Each span's `key`, with each `phrase` that its base form may be.

        A name that the stream has printed only once may still have its ending, or a particle before it.
        """
        ends = spans["start"].to_numpy(), spans["stop"].to_numpy()
        plain, words = (self.parts(column, *ends) for column in ("plain", "word"))
        found = [each.to_frame("words").with_row_index("row") for each in (words, plain)]
        if self.forms.rules.height:
            last, first = (self.forms.guesses(plain.list.get(place)) for place in (-1, 0))
            first = first.filter(pl.col("before") > 0)
            own, base = pl.col("words"), pl.col("base")
            for guesses, changed in (
                (last, [own.list.head(own.list.len() - 1), base]),
                (first, [base, own.list.slice(1)]),
            ):
                found.append(guesses.join(found[0], on="row").select("row", words=pl.concat_list(changed)))
        table = pl.concat(found)
        read = {"key": spans["key"].gather(table["row"]), "phrase": self.language.join(table["words"])}
        read["foreign"] = pl.Series(self.foreign[self.tokens[ends[0]]]).gather(table["row"])
        return pl.DataFrame(read).unique(maintain_order=True)

    def parts(self, column: str, starts: Ints, stops: Ints) -> pl.Series:
        """Each run of tokens as a list, from one column of `table`."""
        if not len(starts):
            return pl.Series(dtype=pl.List(pl.String))
        places = starts[:, None] + np.arange((stops - starts).max())
        tokens = np.where(places < stops[:, None], self.tokens[np.minimum(places, len(self.tokens) - 1)], -1)
        parts = self.table[column].gather(pl.Series(tokens.ravel()).replace(-1, None))
        return parts.reshape(places.shape).arr.to_list().list.drop_nulls()


class Vocabulary:
    """Reads new text as a stream was read."""

    def __init__(self, table: pl.DataFrame, rules: pl.DataFrame, language: Language) -> None:
        is_own = table.filter(~pl.col("foreign"))["plain"].str.contains("^[a-z]+$")
        self._table, self._language, self._has_foreign = table, language, not is_own.any()
        self._forms = Forms(table.select(word="plain", base="word"), rules)
        self._find = positions_in(table["plain"].hash().to_numpy().view(np.int64))

    def read(self, corpus: Corpus) -> Text:
        printed = pl.Series("printed", corpus.spellings, pl.String)
        plain = pl.Series([self._language.normalise(each) or each for each in printed], dtype=pl.String)
        rows = self._find(plain.hash().to_numpy().view(np.int64))
        table = self._table.select(pl.all().gather(pl.Series(rows).replace(-1, None)))
        unseen = np.flatnonzero(rows < 0)
        words = plain.gather(unseen)
        words = self._forms.bases(words) if len(unseen) and self._forms.rules.height else words
        classes = pl.Series(naming(self._language).word_classes(words.to_list()), dtype=pl.String)
        filled = table["word"].scatter(unseen, words), table["word_class"].scatter(unseen, classes)
        foreign = plain.str.contains(_LATIN) & self._has_foreign
        table = table.with_columns(printed, *filled, plain=plain, foreign=foreign)
        return Text(corpus, table, capitals_of(corpus).places < OPENING, self._forms)


@kernel
def _keys(tokens: Ints, digests: Ints, factors: Ints, starts: Ints, stops: Ints) -> Ints:
    keys = np.zeros(len(starts), np.int64)
    for run in range(len(starts)):
        for token in tokens[starts[run] : stops[run]]:
            keys[run] = keys[run] * factors[token] + digests[token]
    return keys
