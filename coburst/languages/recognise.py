"""Recognising a stream's language from a sample of its text."""

import polars as pl

from coburst.errors import InputError

_BY_SCRIPT = {
    "Han": "zh",
    "Latin": "en",
    "Devanagari": "hi",
    "Cyrillic": "ru",
    "Arabic": "ar",
    "Hangul": "ko",
    "Greek": "el",
    "Hebrew": "he",
    "Bengali": "bn",
    "Tamil": "ta",
    "Thai": "th",
    "Lao": "lo",
    "Khmer": "km",
    "Myanmar": "my",
    "Tibetan": "bo",
}
_SAMPLE = 2000


def recognise(texts: pl.Series) -> str:
    """The language code."""
    sample = texts.gather_every(max(1, len(texts) // _SAMPLE)).str.slice(0, 500)
    counts = {script: sample.str.count_matches(rf"\p{{{script}}}").sum() for script in _BY_SCRIPT}
    counts["Han"] *= 3  # a character says as much as several letters
    if sample.str.count_matches(r"[\p{Hiragana}\p{Katakana}]").sum() * 15 > counts["Han"] > 0:
        return "ja"
    script = max(counts, key=lambda name: counts[name])
    if not counts[script]:
        raise InputError("cannot recognise the stories' language: name it with --language")
    return _BY_SCRIPT[script]
