"""Thai, Lao, Khmer and Burmese. ICU's dictionaries supply the spaces, and then they are like any language."""

import re
from itertools import accumulate

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coburst.languages.base import Language, without_spaces

CODES = ("th", "lo", "km", "my")
_LETTERS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_RUN = re.compile(f"[{_LETTERS}]+")
#: Thai and Lao write these vowels before the consonant that they follow in speech.
_LEADING_VOWEL = "([เ-ไເ-ໄ])([ก-ฮກ-ຮ])"
#: NFKC takes the vowel "am" apart, and ICU's dictionaries have it whole.
_AM = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


class SoutheastAsian(Language):
    extra = ("thai", ["icu4py"])
    segmented = True
    particles = frozenset()
    sentence_ends = Language.sentence_ends | frozenset("។៕။")

    def prepare(self, texts: pl.Series) -> pl.Series:
        return super().prepare(texts).str.replace_many(_AM).str.replace_all(r"[\x00\x1e]", " ")

    def word_starts(self, text: str) -> NDArray[np.intp]:
        from icu4py.breakers import WordBreaker

        runs = (
            accumulate(map(len, WordBreaker(run[0], self.code)), initial=run.start())
            for run in _RUN.finditer(text)
        )
        return np.fromiter((cut for run in runs for cut in run if 0 < cut < len(text)), np.intp)

    def normalise(self, text: str) -> str:
        word = super().normalise(text)
        for parts, whole in _AM.items():
            word = word.replace(parts, whole)
        return word

    def sound_units(self, texts: pl.Series) -> pl.Series:
        return texts.str.replace_all(_LEADING_VOWEL, "$2$1").str.replace_all(
            "[\u0e47-\u0e4c\u0ec8-\u0ecc]", ""
        )

    def romanise(self, text: str) -> str:
        return super().romanise(re.sub(_LEADING_VOWEL, r"\2\1", text))

    def join(self, phrases: pl.Series) -> pl.Series:
        return without_spaces(super().join(phrases))
