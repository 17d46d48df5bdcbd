"""From a phrase as typed to a query of the full-text index, and a pattern that finds it in a text.

The index has Chinese, Japanese and Korean as pairs of characters, and other scripts as words in lower case.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise

from coburst.errors import InputError

LONGEST_PHRASE = 200
#: Han, kana and hangul.
_PAIRED = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003134f"
#: Where it touches a digit or a Latin letter, as in "SK하이닉스", the index has the whole as one word.
_HANGUL = "\uac00-\ud7a3"
#: Thai, Lao, Tibetan, Burmese and Khmer, whose words the index cannot tell apart.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff"
#: The letters, digits and marks of scripts that have spaces, in a form that both Java and Python read.
_WORDED = (
    "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0300-\u0559\u0561-\u0587\u0591-\u05bd\u05d0-\u05f2"
    "\u0620-\u0669\u066e-\u06d3\u06d5-\u0963\u0966-\u0dff\u10a0-\u135f\u1e00-\u1fff"
    "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"
)
#: These do not end a word of the index: "Biden's", "l'Ukraine", "U.S", "3,000".
_INSIDE = ".,:;_'’‘·\u00ad\u200c\u200d"
#: The index leaves these out.
_STOP_WORDS = """
    a and are as at be but by for if in into is it no not of on or s such t that the their then there these
    they this to was will with www
"""
#: Marks that people type one for another.
_ALIKE = ("'’‘", '"“”', "-‐‑–", "·・‧•")
_AROUND = 60


@dataclass(frozen=True)
class Phrase:
    #: In Lucene's syntax. Empty if the index has none of its words.
    words: str
    #: A regular expression for any place in a text.
    pattern: str
    #: Whether the index finds nothing but the phrase, so that the pattern need not check.
    is_exact: bool


def phrase_of(typed: str, forms: Callable[[str], Iterable[str]]) -> Phrase:
    """`forms` gives the ways to write a character. A * at either end stands for the rest of a word."""
    text = unicodedata.normalize("NFKC", typed).strip('"“” ')
    if len(text) > LONGEST_PHRASE:
        raise InputError(f"A phrase to search for has at most {LONGEST_PHRASE} characters.")
    is_open = text.startswith("*"), text.endswith("*")
    if not any(map(str.isalnum, text := text.strip("* "))):
        raise InputError("Give a word or phrase to search for.")
    runs = [(kind, "".join(run)) for kind, run in groupby(text, _kind)]
    clauses = []
    for place, (kind, run) in enumerate(runs):
        ends = is_open[0] and place == 0, is_open[1] and place == len(runs) - 1
        if kind == _WORDED and run.lower() not in _STOP_WORDS.split():
            clauses.append(_word(run, *ends))
        elif kind == _PAIRED:
            clauses += _pairs(run, forms, is_alone=len(runs) == 1)
    before, after = (
        f"(?{look}![{_WORDED}])" if _kind(edge) == _WORDED and not goes_on else ""
        for look, edge, goes_on in zip(("<", ""), (text[0], text[-1]), is_open, strict=True)
    )
    pattern = before + "".join(_character(each, forms) for each in text) + after
    is_exact = len(runs) == 1 and (runs[0][0] == _WORDED or len(text) <= 2)
    return Phrase(" AND ".join(dict.fromkeys(clauses)), pattern, is_exact and bool(clauses))


def excerpt(pattern: re.Pattern[str], text: str) -> str | None:
    if not (match := pattern.search(text)):
        return None
    start, stop = max(0, match.start() - _AROUND), match.end() + _AROUND
    return "…" * (start > 0) + " ".join(text[start:stop].split()) + "…" * (stop < len(text))


def _kind(character: str) -> str:
    return next((each for each in (_PAIRED, _UNSPACED, _WORDED) if re.match(f"[{each}]", character)), "")


def _word(word: str, is_open_before: bool, is_open_after: bool) -> str:
    # Leaving Han out spares Lucene most of its terms.
    rest, inside = f"[#-\u2019{_HANGUL}]*", f"[{_INSIDE}{_HANGUL}]"
    before = rest if is_open_before else f"({rest}{inside})?"
    after = ".*" if is_open_after else f"({inside}.*)?"
    # Lucene lowers each letter by itself, so a last sigma is as any other, and İ is i.
    letters = "".join("[σς]" if each in "Σσς" else each.lower()[0] for each in word)
    return f"/{before}{letters}{after}/"


def _pairs(run: str, forms: Callable[[str], Iterable[str]], is_alone: bool) -> list[str]:
    """A lone character may be either half of a pair. That is slow to find, so other words go first."""
    if len(run) == 1:
        return [f"/.*[{''.join(forms(run))}].*/"] if is_alone else []
    options = ([a + b for a in forms(left) for b in forms(right)] for left, right in pairwise(run))
    # Lucene allows 1,024 terms, and a few pairs find few enough stories.
    pairs = [f"({' OR '.join(each)})" for each in options][:12]
    return [f"(({' AND '.join(pairs)}) OR /.*{run}.*/)"] if re.search(f"[{_HANGUL}]", run) else pairs


def _character(character: str, forms: Callable[[str], Iterable[str]]) -> str:
    if character == " ":
        return "[\\s\u00a0\u3000]+"
    options = {*forms(character), *next((each for each in _ALIKE if character in each), "")}
    if "!" <= character <= "~":
        options.add(chr(ord(character) + 0xFEE0))  # its full-width form
    escaped = "".join(
        f"\\{each}" if each.isascii() and not each.isalnum() else each for each in sorted(options)
    )
    return f"[{escaped}]" if len(options) > 1 else escaped
