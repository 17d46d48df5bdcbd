"""Which characters and words of two sentences are known to mean the same.

The aligner finds the likeliest counterpart of every word. This asks for proof: a whole dictionary entry, an
equal number, or the same Latin word. So 北韩 is accounted for by "North Korea", and not by "Korea".
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from coburst.blocks.bitext import TaggedText
from coburst.blocks.dictionary import Dictionary
from coburst.blocks.matcher import Matcher
from coburst.blocks.names import expanded_names
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import table_rows
from coburst.languages.grammar.en import ARTICLES, english_forms
from coburst.spans import Span

_LATIN = re.compile(r"[a-z]+|%")


class Equivalent(NamedTuple):
    """Chinese characters and English words. It is not `exact` if it needs its context: 俄国 for "Russian"."""

    source: Span
    target: Span
    exact: bool


@dataclass(frozen=True)
class Units:
    """A sentence's Chinese characters or English words, folded and without punctuation."""

    texts: list[str]
    owners: list[int]  # the token that each is part of
    tags: str  # of the tokens

    @classmethod
    def of(cls, side: TaggedText, pair: int) -> Self:
        words = enumerate(side.sentences[pair])
        owned = [(unit, token) for token, word in words for unit in side.grammar.units(word)]
        return cls([unit for unit, _ in owned], [token for _, token in owned], side.tags[pair])

    def within(self, tokens: Span) -> Span:
        """The units of a run of tokens."""
        return bisect_left(self.owners, tokens[0]), bisect_left(self.owners, tokens[1])

    def tokens_over(self, spans: Sequence[Span]) -> Span:
        """The shortest run of tokens that holds all these runs of units."""
        starts, ends = zip(*spans, strict=True)
        return self.owners[min(starts)], self.owners[max(ends) - 1] + 1


class Glosses:
    """The English of each headword of the dictionary, and of each grammatical word."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._listed = defaultdict[str, list[str]](list)
        expanded = expanded_names(dictionary)
        for source, target in dictionary.entries.select("source", "target").iter_rows():
            if (source, target) not in expanded:
                self._listed[source].append(target)
        for sources, targets, _ in table_rows("grammar.tsv"):
            for source in sources.split():
                self._listed[source] += targets.split()
        self._of = cache(self._cut)
        self._headwords = Matcher(self._listed)

    def _cut(self, headword: str) -> list[list[str]]:
        glosses = self._listed.get(headword, ())
        cut = (
            [part for word in gloss.split() for part in ENGLISH.units(ENGLISH.fold(word))]
            for gloss in glosses
        )
        return [words for each in cut if (words := [word for word in each if word not in ARTICLES])]

    def is_only_part(self, chinese: str, english: str) -> bool:
        """Whether a word is a piece of a longer gloss, as "European" is for 欧盟."""
        forms = english_forms(english)
        return any(len(gloss) > 1 and not forms.isdisjoint(gloss) for gloss in self._of(chinese))

    def equivalents(self, chinese: Units, english: Units) -> list[Equivalent]:
        """All that there are in two sentences. They may overlap."""
        text, words = "".join(chinese.texts), english.texts
        found = list(self._entries(text, words))
        amounts = list(ENGLISH.amounts(words))
        for source, amount in CHINESE.amounts(text):
            found += [Equivalent(source, target, True) for target, other in amounts if amount == other]
        for _, token in groupby(range(len(text)), chinese.owners.__getitem__):
            characters = list(token)
            for latin in _LATIN.finditer(text, characters[0], characters[-1] + 1):
                places = (k for k, word in enumerate(words) if word == latin[0])
                found += [Equivalent(latin.span(), (k, k + 1), True) for k in places]
        return found

    def _entries(self, text: str, words: list[str]) -> Iterator[Equivalent]:
        places = [k for k, word in enumerate(words) if word not in ARTICLES]
        # A superlative says more than its adjective.
        forms = [{words[k]} if words[k].endswith("est") else english_forms(words[k]) for k in places]
        stems = [set(map(ENGLISH.stem, each)) for each in forms]
        starts = defaultdict[str, list[int]](list)
        for n, each in enumerate(stems):
            for stem in each:
                starts[stem].append(n)
        for span, headword in self._headwords.find(text):
            for gloss in self._of(headword):
                for first in starts.get(ENGLISH.stem(gloss[0]), ()):
                    met = list(enumerate(gloss, first))
                    if met[-1][0] < len(places) and all(ENGLISH.stem(word) in stems[n] for n, word in met):
                        target = places[first], places[met[-1][0]] + 1
                        yield Equivalent(span, target, all(word in forms[n] for n, word in met))
