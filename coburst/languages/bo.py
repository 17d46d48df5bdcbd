"""Tibetan. A dot ends each syllable, so syllables are the tokens, and a stream shows which go together."""

import polars as pl

from coburst.languages.base import TOKEN, Language


class Tibetan(Language):
    token = TOKEN.removesuffix(r"\S") + r"[^\s་༌]"
    particles = frozenset()
    sentence_ends = Language.sentence_ends | frozenset("།༎")

    def join(self, phrases: pl.Series) -> pl.Series:
        return super().join(phrases).str.replace_all(r"(\p{Tibetan}) ", "${1}་")


LANGUAGE = Tibetan
