"""Recognising a stream's language from a sample of its text."""

import polars as pl

from coburst.errors import InputError

#: Each script's commonest language.
_BY_SCRIPT = {
    "Han": "zh",
    "Latin": "en",
    "Devanagari": "hi",
    "Cyrillic": "ru",
    "Arabic": "ar",
    "Bengali": "bn",
    "Hangul": "ko",
    "Greek": "el",
    "Hebrew": "he",
    "Armenian": "hy",
    "Georgian": "ka",
    "Ethiopic": "am",
    "Gujarati": "gu",
    "Gurmukhi": "pa",
    "Kannada": "kn",
    "Malayalam": "ml",
    "Oriya": "or",
    "Sinhala": "si",
    "Tamil": "ta",
    "Telugu": "te",
    "Thai": "th",
    "Lao": "lo",
    "Khmer": "km",
    "Myanmar": "my",
    "Tibetan": "bo",
}
_SHARED_SCRIPTS = frozenset({"Latin", "Devanagari", "Cyrillic", "Arabic", "Bengali"})
_SAMPLE, _MODEL_SAMPLE = 2000, 200
#: English function words that its neighbours do not have.
_PLAINLY_ENGLISH = ["the", "and", "with", "from", "that", "says", "after", "his", "their"]
#: Another language must lead the script's commonest by this much log likelihood, times the root of the
#: text's length. Foreign names alone do not.
_CLEAR_LEAD = 2.5


def recognise(texts: pl.Series) -> str:
    """The language code."""
    sample = texts.gather_every(max(1, len(texts) // _SAMPLE)).str.slice(0, 500)
    counts = {script: sample.str.count_matches(rf"\p{{{script}}}").sum() for script in _BY_SCRIPT}
    counts["Han"] *= 3  # a character says as much as several letters
    if sample.str.count_matches(r"[\p{Hiragana}\p{Katakana}]").sum() * 15 > max(counts.values()):
        return "ja"
    script = max(counts, key=lambda name: counts[name])
    if not counts[script]:
        raise InputError("cannot recognise the stories' language: name it with --language")
    if script not in _SHARED_SCRIPTS:
        return _BY_SCRIPT[script]
    words = sample.str.to_lowercase().str.extract_all(rf"[\p{{{script}}}\p{{M}}]+")
    # Most Latin text is English, which can be told without the half second that the model takes to load.
    if words.explode().is_in(_PLAINLY_ENGLISH).fill_null(False).to_numpy().mean() > 0.04:
        return "en"
    text = " ".join(words.gather_every(max(1, len(words) // _MODEL_SAMPLE)).list.join(" ").drop_nulls())
    return _likeliest(text, _BY_SCRIPT[script])


def _likeliest(text: str, usual: str) -> str:
    import py3langid

    # Three-letter codes are dialects and small languages, which the model confuses with their neighbours.
    scores = {code: score for code, score in py3langid.rank(text) if len(code) == 2}
    best = max(scores, key=lambda code: scores[code])
    return str(best) if scores[best] - scores[usual] > _CLEAR_LEAD * len(text) ** 0.5 else usual
