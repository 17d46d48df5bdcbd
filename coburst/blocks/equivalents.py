"""Which characters and words of two sentences are known to mean the same.

The aligner finds the likeliest counterpart of every word. This asks for proof: a whole dictionary entry, an
equal number, or the same Latin word. So 北韩 is accounted for by "North Korea", and not by "Korea".
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from coburst.blocks import tokens, wordlists
from coburst.blocks.amounts import chinese_amounts, english_amounts
from coburst.blocks.dictionary import Dictionary, english_forms, english_stems
from coburst.blocks.names import expanded_names
from coburst.blocks.results import Span

LONGEST_ENTRY = 12  # characters
ARTICLES = frozenset(("the", "a", "an"))

_WORD_PARTS = re.compile(r"[\d.,]*\d(?:st|nd|rd|th)?|'s$|n't$|[^\W\d]+|%|[$£€¥]")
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
    def chinese(cls, words: Sequence[str], tags: str) -> Self:
        return cls._of((word if word == "%" or any(map(str.isalnum, word)) else "" for word in words), tags)

    @classmethod
    def english(cls, words: Sequence[str], tags: str) -> Self:
        return cls._of(map(_parts, words), tags)

    @classmethod
    def _of(cls, parts_of_tokens: Iterable[Sequence[str]], tags: str) -> Self:
        owned = [(part, token) for token, parts in enumerate(parts_of_tokens) for part in parts]
        return cls([part for part, _ in owned], [token for _, token in owned], tags)

    def within(self, tokens: Span) -> Span:
        """The units of a run of tokens."""
        return bisect_left(self.owners, tokens[0]), bisect_left(self.owners, tokens[1])

    def tokens_over(self, spans: Sequence[Span]) -> Span:
        """The shortest run of tokens that holds all these runs of units."""
        return self.owners[min(start for start, _ in spans)], self.owners[
            max(end for _, end in spans) - 1
        ] + 1


def _parts(english: str) -> list[str]:
    """The words in a token: two in "Iran-backed", and one in "U.S."."""
    return _WORD_PARTS.findall(re.sub(r"(?<=[a-z])\.", "", tokens.fold_english(english)))


class Glosses:
    """The English of each headword of the dictionary, and of each grammatical word."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._listed = defaultdict[str, list[str]](list)
        expanded = expanded_names(dictionary)
        for source, target in dictionary.entries.select("source", "target").iter_rows():
            if (source, target) not in expanded:
                self._listed[source].append(target)
        for sources, targets, _ in wordlists.rows("grammar.tsv"):
            for source in sources.split():
                self._listed[source] += targets.split()
        self._of = cache(self._cut)
        self._stem = cache(lambda word: english_stems([word])[0])

    def _cut(self, headword: str) -> list[list[str]]:
        glosses = self._listed.get(headword, ())
        cut = ([part for word in gloss.split() for part in _parts(word)] for gloss in glosses)
        return [words for each in cut if (words := [word for word in each if word not in ARTICLES])]

    def is_derived(self, chinese: str, english: str) -> bool:
        """Whether a word is a gloss with another ending, as "Ukrainian" is for 乌克兰."""
        single = (gloss[0] for gloss in self._of(chinese) if len(gloss) == 1)
        return len(chinese) > 1 and any(len(word) > 4 and english.startswith(word[:-1]) for word in single)

    def is_only_part(self, chinese: str, english: str) -> bool:
        """Whether a word is a piece of a longer gloss, as "European" is for 欧盟."""
        forms = english_forms(english)
        return any(len(gloss) > 1 and not forms.isdisjoint(gloss) for gloss in self._of(chinese))

    def equivalents(self, chinese: Units, english: Units) -> list[Equivalent]:
        """All that there are in two sentences. They may overlap."""
        text, words = "".join(chinese.texts), english.texts
        found = list(self._entries(text, words))
        amounts = list(english_amounts(words))
        for source, amount in chinese_amounts(text):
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
        stems = [set(map(self._stem, each)) for each in forms]
        starts = defaultdict[str, list[int]](list)
        for n, each in enumerate(stems):
            for stem in each:
                starts[stem].append(n)
        for start in range(len(text)):
            for end in range(start + 1, min(start + LONGEST_ENTRY, len(text)) + 1):
                if (headword := text[start:end]) not in self._listed:
                    continue
                for gloss in self._of(headword):
                    for first in starts.get(self._stem(gloss[0]), ()):
                        met = list(enumerate(gloss, first))
                        if met[-1][0] < len(places) and all(self._stem(word) in stems[n] for n, word in met):
                            target = places[first], places[met[-1][0]] + 1
                            yield Equivalent((start, end), target, all(word in forms[n] for n, word in met))
