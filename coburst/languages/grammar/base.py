"""The interface of a grammar.

Parts of speech are one letter a word, so that a sentence's tags are a string for regular expressions:

N noun         R name          O pronoun     D determiner   Q numeral      U measure word
V verb         G -ing form     E -ed form    X auxiliary    J adjective    A adverb
P preposition  F of            T to          L localiser    Z 的, 's       Y other particle
C coordinator  S subordinator  W relative    . punctuation
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from coburst.languages import language
from coburst.spans import Chunk, Sentence, Span

TAGS = "NRODQUVGEXJAPFTLZYCSW."
CONTENT = "NRQVGEJA"

HAN = "\u3400-\u9fff〇\uf900-\ufaff\U00020000-\U000323af"
_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
WORD = rf"{_LETTER}+(?:(?:[-&]|(?<=\d)[.,:．](?=\d)|['’](?={_LETTER}{{3}})){_LETTER}+)*[%％]?"
DIGITS = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"

#: What a number counts ("", "month" or "rank"), and how much: 1.2万 equals "12,000", and 五月 "May".
Amount = tuple[str, Decimal]

has_han = re.compile(f"[{HAN}]").search


def table_rows(name: str) -> list[list[str]]:
    """One of the small tables in data/."""
    lines = (Path(__file__).with_name("data") / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def tag_by_prefix(tag: str, ours: dict[str, str]) -> str:
    """Our letter for another tagger's tag."""
    return next((ours[tag[:n]] for n in (4, 3, 2, 1) if tag[:n] in ours), "N")


class Grammar(ABC):
    """Costs are counted in words that an alignment would otherwise cover."""

    #: Where a sentence ends. A match of a named group is an exception, such as "Dr.".
    sentence_end: ClassVar[re.Pattern[str]]
    #: Patterns of tags, each with the tag that replaces it, in order.
    tag_corrections: ClassVar[list[tuple[str, str]]]
    #: The tags of each kind of chunk, tried in order. Articles, verbs, prepositions and their like mark
    #: boundaries, so a pattern has one only at its edge (Xia et al., step 2).
    chunk_patterns: ClassVar[dict[str, str]]
    #: The cost of a block boundary inside a chunk.
    cut_cost: ClassVar[float]
    #: Tags that belong with the word after them, as "the" does, and with the one before, as 的 does.
    leaders: ClassVar[str]
    followers: ClassVar[str]
    #: Words that a translation often has no need of. Negations, modals and pronouns are not among them.
    silent: ClassVar[frozenset[str]]

    def __init__(self, code: str) -> None:
        self.language = language(code)
        self.fold = lru_cache(1 << 18)(self._fold)
        self.stem = lru_cache(1 << 18)(self.language.stem)
        #: Grammatical words, each with its tag.
        self.closed = {
            word: tag
            for own, tag, words in table_rows("classes.tsv")
            if own == code
            for word in words.split()
        }
        patterns = self.chunk_patterns | {"mark": r"[.\n]", "other": "."}
        self._chunk = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items()))

    def sentences(self, text: str) -> list[str]:
        marked = self.sentence_end.sub(lambda end: end[0] if end.lastgroup else end[0] + "\n", text)
        return [sentence for part in marked.split("\n") if (sentence := part.strip())]

    @abstractmethod
    def cut(self, text: str) -> Sentence:
        """Coarser than `Language.cut`: a date, an amount or a hyphenated word is one thing to translate."""

    def words(self, sentence: Sentence) -> list[str]:
        """Its tokens, folded."""
        return list(map(self.fold, sentence.tokens))

    def _fold(self, token: str) -> str:
        return (self.language.normalise(unicodedata.normalize("NFKC", token)) or token).lower()

    @abstractmethod
    def units(self, word: str) -> Sequence[str]:
        """The characters or words of a folded token that a translation must account for."""

    def tag(self, words: Sequence[str]) -> str:
        tags = self._usual_tags(words)
        for pattern, tag in self.tag_corrections:
            tags = re.sub(pattern, tag, tags)
        return tags.upper()

    @abstractmethod
    def _usual_tags(self, words: Sequence[str]) -> str:
        """Each word's commonest tag, whatever its neighbours are."""

    def chunks(self, tags: str) -> list[Chunk]:
        """Every word falls in exactly one chunk."""
        return [Chunk(match.lastgroup or "", *match.span()) for match in self._chunk.finditer(tags + "\n")][
            :-1
        ]

    @abstractmethod
    def join_cost(self, left: str, right: str) -> float:
        """The cost of one block holding two kinds of chunk: low where they usually make a phrase."""

    @abstractmethod
    def amounts(self, units: Sequence[str]) -> Iterator[tuple[Span, Amount]]:
        """Each number, with the units that spell it."""

    def number_keys(self, word: str) -> set[str]:
        """A word's months and significant digits, for 257万 to meet the "2.57" of "2.57 million"."""
        return {
            f"month {value}" if kind == "month" else "#" + f"{value:f}".replace(".", "").strip("0")
            for _, (kind, value) in self.amounts(self.units(word))
        }
