"""The signs of a name that a language can give. They are only where learning from the stream begins."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from coburst.languages.base import Language

TYPES = ("person", "place", "organisation", "other")


def by_type(**words: str) -> dict[str, str]:
    """Each of some lists' words, with the type whose list it is in."""
    return {word: kind for kind, listed in words.items() for word in listed.split()}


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
    #: The pattern of a capitalised word that may be an adjective, and so no name: Russian.
    adjective: ClassVar[str] = r"\b\B"
    #: Word classes that seldom stand in a name, such as conjunctions.
    grammar_classes: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, language: Language) -> None:
        self.language = language

    def listed_types(self, words: Sequence[str]) -> list[str | None]:
        """Each word's type, if a dictionary has it as a name."""
        return self.language.name_types(words)

    def word_classes(self, words: Sequence[str]) -> list[str]:
        """Any label that words of a kind share, such as their part of speech."""
        kinds, types = self.language.kinds(words), self.listed_types(words)
        return [f"{kind.name} {listed}" for kind, listed in zip(kinds, types, strict=True)]
