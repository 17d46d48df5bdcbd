"""Han characters and kana with no segmenter: each is a token, and the stream shows which go together."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coburst.languages.base import TOKEN, Kind, Language, code_points, without_spaces

_FIRST_UNSPACED = "々"
_HIRAGANA = re.compile("[ぁ-ゖ]")


class Unsegmented(Language):
    token = rf"[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー]|{TOKEN}"
    spaced = False
    joiner = ""
    lists_stop_words = True  # a stream would take the commonest kana for them
    particles = frozenset()
    name_dot = "・"
    sentence_ends = frozenset("。!?")

    def prepare(self, texts: pl.Series) -> pl.Series:
        return super().prepare(texts).str.replace_all(r"[\x00\x1e]", " ")

    def word_starts(self, text: str) -> NDArray[np.intp]:
        is_unspaced = code_points(text) >= ord(_FIRST_UNSPACED)
        return np.flatnonzero(is_unspaced[1:] | is_unspaced[:-1]) + 1

    def kinds(self, words: Sequence[str]) -> list[Kind]:
        """Hiragana mostly write endings and particles."""
        letters = (word >= _FIRST_UNSPACED and word.isalpha() and not _HIRAGANA.match(word) for word in words)
        return [Kind.PIECE if letter else Kind.NEVER for letter in letters]

    def join(self, phrases: pl.Series) -> pl.Series:
        return without_spaces(super().join(phrases))
