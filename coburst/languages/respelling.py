"""Telling another spelling of a word, such as Zelensky for Zelenskyy, from another word."""

import polars as pl
from anyascii import anyascii
from rapidfuzz.distance import Indel

# Letters that transliteration drops, confuses or doubles.
_SKELETON = [
    ("[st]ion", "sn"),
    ("c?ch", "C"),
    ("c([eiy])", "s$1"),
    ("g(e|y)$", "j"),
    ("ture", "Cr"),
    ("ph", "f"),
    ("x", "ks"),
    ("[cq]", "k"),
    ("z", "j"),
    ("^[aeiou]", "A"),
    ("^w", "v"),
    ("w([aeiou])", "v$1"),
    ("[aeiouyhw]", ""),
    *((f"{letter}+", letter) for letter in "bdfgjklmnprstv"),
]


def skeleton(romanised: pl.Expr) -> pl.Expr:
    """The consonants that a lower-case word keeps however it is transliterated."""
    consonants = romanised.str.replace_all("[^a-z0-9]", "")
    for letters, sound in _SKELETON:
        consonants = consonants.str.replace_all(letters, sound)
    return consonants


def is_respelling(one: str, other: str) -> bool:
    """They have the same consonants and as many syllables: Kiev and Kyiv, but not Niger and Nigeria."""
    word = pl.lit(pl.Series([anyascii(one).lower(), anyascii(other).lower()]))
    sounds = pl.select(consonants=skeleton(word), syllables=word.str.count_matches("[aeiouy]+"))
    # Characters that merely sound alike are no spelling of each other.
    return sounds.row(0) == sounds.row(1) and Indel.normalized_similarity(one.lower(), other.lower()) > 0.5
