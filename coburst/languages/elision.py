"""Languages that join a short word to the next with an apostrophe: l'Ostravie, dell'Ostravia."""

import polars as pl

from coburst.languages.base import TOKEN, Language


def elided(words: str) -> frozenset[str]:
    return frozenset(f"{word}'" for word in words.split())


def token_with(elisions: frozenset[str], surname_initials: str) -> str:
    """A pattern that cuts these words off, except from a surname such as N'Golo or D'Alema."""
    words = "|".join(sorted(word.removesuffix("'") for word in elisions))
    return rf"[{surname_initials}]['’ʼ]\p{{Lu}}\p{{Ll}}+|(?i:{words})['’ʼ]|{TOKEN}"


class Eliding(Language):
    """An elided word is a token, apostrophe included. It is a stop word, and may stand inside a name."""

    name_links = Language.name_links | elided("d l")

    def normalise(self, text: str) -> str:
        return super().normalise(text).replace("’", "'").replace("ʼ", "'")

    def join(self, phrases: pl.Series) -> pl.Series:
        return super().join(phrases).str.replace_all(r"(\w['’ʼ]) ", "$1")
