"""Counting each story's letters by script."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from coburst.arrays import Ints, kernel, utf8_of
from coburst.languages.base import code_points

#: Each script, by its ISO 15924 code, and its commonest language.
COMMONEST = {
    "Latn": "en",
    "Hani": "zh",
    "Deva": "hi",
    "Cyrl": "ru",
    "Arab": "ar",
    "Beng": "bn",
    "Hang": "ko",
    "Grek": "el",
    "Hebr": "he",
    "Armn": "hy",
    "Geor": "ka",
    "Ethi": "am",
    "Gujr": "gu",
    "Guru": "pa",
    "Knda": "kn",
    "Mlym": "ml",
    "Orya": "or",
    "Sinh": "si",
    "Taml": "ta",
    "Telu": "te",
    "Thai": "th",
    "Laoo": "lo",
    "Khmr": "km",
    "Mymr": "my",
    "Tibt": "bo",
}
SCRIPTS = list(COMMONEST)
LATIN, HAN, HANGUL = (SCRIPTS.index(script) for script in ("Latn", "Hani", "Hang"))
_HIRAGANA, _KATAKANA, _ONLY_CHINESE, _ONLY_JAPANESE, _NO_LETTER, _SMALL_WORD = range(
    len(SCRIPTS), len(SCRIPTS) + 6
)
_SPACE, _SMALL_A, _SMALL_Z = b" az"


@dataclass(frozen=True)
class Letters:
    """Every array has a row per story."""

    by_script: Ints  # [story, script]. Kana count as Han, and a syllable as several letters.
    han: Ints
    hiragana: Ints
    katakana: Ints
    only_chinese: Ints  # characters that Japanese does not use, such as 们 and 說
    only_japanese: Ints  # and those that Chinese does not, such as 発
    small_words: Ints  # Latin words that begin in lower case, and so are no names


def letters_of(texts: pl.Series) -> Letters:
    counts = _count(*utf8_of(texts), _columns())
    hiragana, katakana, only_chinese, only_japanese, _, small_words = counts[:, len(SCRIPTS) :].T
    by_script, han = counts[:, : len(SCRIPTS)], counts[:, HAN] + only_chinese + only_japanese
    by_script[:, HAN] = 3 * han + 2 * (hiragana + katakana)
    by_script[:, HANGUL] *= 2
    return Letters(by_script, han, hiragana, katakana, only_chinese, only_japanese, small_words)


def script_of(code: str) -> int | None:
    """The script in which a language is usually written, if it is known."""
    if code in COMMONEST.values():
        return list(COMMONEST.values()).index(code)
    from babel.core import get_global

    script = get_global("likely_subtags").get(code, "_").split("_")[1]
    script = "Hani" if script in ("Hans", "Hant", "Jpan") else script
    return SCRIPTS.index(script) if script in SCRIPTS else None


@cache
def _columns() -> Ints:
    """Where each code point below 0x10000 is counted."""
    everything = pl.Series([np.arange(0xD800, dtype="<u4").tobytes().decode("utf-32-le")])
    columns = np.full(0x10000, _NO_LETTER, np.uint8)
    for column, script in enumerate([*SCRIPTS, "Hira", "Kana"]):
        runs = everything.str.extract_all(rf"[\p{{{script}}}&&[\p{{L}}\p{{M}}]]+").list.join("").item()
        columns[code_points(runs)] = column
    han = np.flatnonzero(columns == HAN).astype("<u4")
    japanese, simplified, traditional = (
        code_points(han.tobytes().decode("utf-32-le").encode(encoding, "replace").decode(encoding)) == han
        for encoding in ("cp932", "gb2312", "big5")
    )
    columns[han[~japanese]] = _ONLY_CHINESE
    columns[han[japanese & ~simplified & ~traditional]] = _ONLY_JAPANESE
    return columns


@kernel
def _count(encoded: Ints, offsets: Ints, columns: Ints) -> Ints:
    """Reads UTF-8 itself, which takes less time than decoding the texts would."""
    counts = np.zeros((len(offsets) - 1, _SMALL_WORD + 1), np.int32)
    for story in range(len(counts)):
        text, row, place = encoded[offsets[story] : offsets[story + 1]], counts[story], 0
        while place < len(text):
            point, size = np.int64(text[place]), 1
            if point >= 0xF0:
                point, size = np.int64(0), 4
            elif point >= 0xE0:
                point, size = (point & 15) << 12 | (text[place + 1] & 63) << 6 | text[place + 2] & 63, 3
            elif point >= 0xC0:
                point, size = (point & 31) << 6 | text[place + 1] & 63, 2
            elif place and text[place - 1] == _SPACE and _SMALL_A <= point <= _SMALL_Z:
                row[_SMALL_WORD] += 1
            row[columns[point]] += 1
            place += size
    return counts
