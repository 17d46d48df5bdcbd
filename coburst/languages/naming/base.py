"""The signs of a name that a language can give. They are only where learning from the stream begins."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

import polars as pl

from coburst.languages.base import Language

TYPES = ("person", "place", "organisation", "other")


def by_type(**words: str) -> dict[str, str]:
    """Each of some lists' words, with the type whose list it is in."""
    return {word: kind for kind, listed in words.items() for word in listed.split()}


def any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest, and matches nothing if there are none."""
    return "|".join(sorted(words, key=lambda word: (-len(word), word))) or r"\b\B"


class Naming:
    """All words are normalised."""

    #: Capitalised words that stand before a person's name, and are no part of it.
    titles: ClassVar[frozenset[str]] = frozenset()
    #: Words that end a name, or stand before its "of", and say what it is: River, Ministry.
    heads: ClassVar[Mapping[str, str]] = {}
    #: Words that do so at the start of a name: Mount, Hurricane.
    openers: ClassVar[Mapping[str, str]] = {}
    #: Words beside a name that say what it is.
    before: ClassVar[Mapping[str, str]] = {}
    after: ClassVar[Mapping[str, str]] = {}
    #: Words that often stand before a place, and seldom before another name.
    locatives: ClassVar[frozenset[str]] = frozenset()
    #: Last words without which a name is still the same body's or place's: Inc, Province.
    optional_ends: ClassVar[frozenset[str]] = frozenset()
    #: Whether a space stands before those.
    parts_ends: ClassVar[bool] = False
    #: What may be joined to the front of a name and is not heard in another language, such as an article.
    optional_starts: ClassVar[frozenset[str]] = frozenset()
    #: The pattern of an opener that the thing's own name goes without, as a storm's does.
    kind_before: ClassVar[str] = r"\b\B"
    #: The pattern of a capitalised word that may be an adjective, and so no name: Russian.
    adjective: ClassVar[str] = r"\b\B"
    #: Whether a name may be cut down to a few of its characters.
    clips_names: ClassVar[bool] = False
    #: Word classes that seldom stand in a name, such as conjunctions.
    grammar_classes: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, language: Language) -> None:
        self.language = language

    @property
    def head_pattern(self) -> str:
        return f"({any_of(self.heads)})$"

    def head_types(self, phrases: pl.Series) -> pl.Series:
        """The type that each one's end gives away. Without spaces the end need not be a word of its own."""
        heads = phrases.str.extract((" " if self.language.spaced else "..") + self.head_pattern)
        return heads.replace_strict(self.heads, default=None, return_dtype=pl.String)

    def own_words(self, words: pl.Series) -> pl.Series:
        """Each of a stream's words, or else the name that is written together with another word in it."""
        return words

    def bare_names(self, phrases: pl.Series) -> pl.Series:
        """Each without its optional start and end; null if it has neither."""
        starts, ends = map(any_of, (self.optional_starts, self.optional_ends))
        gap = " " * self.parts_ends
        bare = phrases.str.replace(f"^(?:{starts})(...)", "$1").str.replace(f"(..){gap}(?:{ends})$", "$1")
        return bare.zip_with(bare != phrases, bare.clear(len(bare)))

    def listed_types(self, words: Sequence[str]) -> list[str | None]:
        """Each word's type, if a dictionary has it as a name."""
        return self.language.name_types(words)

    def word_classes(self, words: Sequence[str]) -> list[str]:
        """Any label that words of a kind share, such as their part of speech."""
        kinds, types = self.language.kinds(words), self.listed_types(words)
        return [f"{kind.name} {listed}" for kind, listed in zip(kinds, types, strict=True)]
