"""Where a capital letter marks a name: not at the start of a sentence, nor in a Headline Like This One."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, kernel
from coburst.loader.corpus import Corpus

#: A sentence may also start after a title, a line break or a colon. After a quotation mark it is unclear.
_OPENERS, _QUOTES = frozenset("¶¦:¿¡"), frozenset('“‘"«„')
#: Headline style leaves shorter words in lower case: "Talks with the Rebels".
_SHORTEST_STYLED = 5
#: Where a token stands: inside a sentence, there after a German article, first in one, or where capitals may
#: be a matter of style.
INSIDE, AFTER_ARTICLE, OPENING, STYLED = range(4)
#: A name has a capital this many times more often than not. One that any word would have there counts little.
_MOSTLY, _UNTELLING = 3, 0.3
#: Where every noun has a capital, a name follows an article in less than this share of its uses.
_SELDOM = 0.1


@dataclass(frozen=True)
class Capitals:
    has_capital: Flags  # [spelling]
    is_acronym: Flags  # [spelling]
    places: Ints  # [token]: where it stands
    counts: Ints  # [spelling, place]

    def mark_names(self, word_of_spelling: Ints) -> Flags:
        """[word]: whether it seldom lacks a capital, and is no noun that must have one."""
        uses, unclear = self.counts.sum(axis=1), self.counts[:, OPENING] + self.counts[:, STYLED]
        lower = np.bincount(word_of_spelling, uses * ~self.has_capital)
        upper = np.bincount(word_of_spelling, (uses - (1 - _UNTELLING) * unclear) * self.has_capital)
        return np.asarray((upper > _MOSTLY * lower) & ~self.mark_nouns(word_of_spelling))

    def mark_nouns(self, word_of_spelling: Ints) -> Flags:
        """[word]: whether it has a capital only because every noun has, as in German."""
        marked = self.counts[:, AFTER_ARTICLE] * self.has_capital * ~self.is_acronym
        uses = np.bincount(word_of_spelling, self.counts.sum(axis=1))
        return np.asarray(np.bincount(word_of_spelling, marked) > _SELDOM * uses)


def capitals_of(corpus: Corpus) -> Capitals:
    spellings = pl.Series(corpus.spellings, dtype=pl.String)
    has_capital = (spellings != spellings.str.to_lowercase()).to_numpy()
    is_acronym = spellings.str.contains(r"^\p{Lu}{2}").to_numpy()
    is_long = spellings.str.contains(rf"^\p{{Cased}}{{{_SHORTEST_STYLED}}}").to_numpy()
    openers = dict.fromkeys(_OPENERS | corpus.language.sentence_ends, OPENING) | dict.fromkeys(
        _QUOTES, STYLED
    )
    openers |= dict.fromkeys(corpus.language.noun_markers, AFTER_ARTICLE)
    after = (
        spellings.str.to_lowercase().replace_strict(openers, default=INSIDE, return_dtype=pl.Int8).to_numpy()
    )
    return Capitals(
        has_capital, is_acronym, *_places(corpus.tokens, corpus.offsets, has_capital, is_long, after)
    )


@kernel
def _places(
    tokens: Ints, offsets: Ints, has_capital: Flags, is_long: Flags, after: Ints
) -> tuple[Ints, Ints]:
    places, counts = np.empty(len(tokens), np.int8), np.zeros((len(after), 4), np.int64)
    for story in range(len(offsets) - 1):
        title_end, capitals, others = offsets[story], 0, 0
        while tokens[title_end]:
            token = tokens[title_end]
            capitals += is_long[token] and has_capital[token]
            others += is_long[token] and not has_capital[token]
            title_end += 1
        styled = capitals > 1 + 4 * others
        for i in range(offsets[story], offsets[story + 1]):
            places[i] = STYLED if styled and i < title_end else after[tokens[i - 1]]
            counts[tokens[i], places[i]] += 1
    return places, counts
