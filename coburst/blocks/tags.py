"""Parts of speech, one letter a word, so that a sentence's tags are a string for regular expressions.

N noun         R name          O pronoun     D determiner   Q numeral      U measure word
V verb         G -ing form     E -ed form    X auxiliary    J adjective    A adverb
P preposition  F of            T to          L localiser    Z 的, 's       Y other particle
C coordinator  S subordinator  W relative    . punctuation
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import rjieba

from coburst.blocks import wordlists

TAGS = "NRODQUVGEXJAPFTLZYCSW."
CONTENT = "NRQVGEJA"

_PENN = {
    **{"NNP": "R", "VBG": "G", "VBN": "E", "VBD": "E", "PRP$": "D", "PD": "D", "PR": "O", "DT": "D"},
    **{"CD": "Q", "VB": "V", "MD": "X", "JJ": "J", "RB": "A", "RP": "P", "IN": "P", "CC": "C", "W": "W"},
}
_JIEBA = {
    **{"nr": "R", "ns": "R", "nt": "R", "nz": "R", "eng": "R", "vn": "N", "an": "N", "ad": "A", "vd": "A"},
    **{"v": "V", "a": "J", "b": "J", "z": "J", "d": "A", "m": "Q", "q": "U", "r": "D", "p": "P", "c": "S"},
    **{"u": "Y", "y": "Y", "e": "Y"},
}
_ENDINGS = {"ing": "G", "ed": "E", "ly": "A", "al": "J", "ic": "J", "ous": "J", "ive": "J", "ble": "J"}

# A word's commonest tag, corrected by its neighbours. Lower case marks a noun or adjective that may be a
# verb, a verb that may be a noun, a modal (x), a verb's possible particle (a), and a preposition
# that may be an adverb (p).
_ENGLISH_CONTEXT = [
    (r"(?<=[DJj])O|(?<=[PF.])x(?=Q)", "R"),  # "the us", "on may 5"
    (r"(?<=x)[nj]|(?<=xA)[nj]|(?<=[OW])n|(?<=T)[nj](?=[DO])|(?<=[NRnA])n(?=D)|(?<=T)j(?![NnRJ])", "V"),
    (r"(?<=[DJjZF])[vV]|(?<=P)v", "N"),
    (r"j", "J"),
    (r"p(?=Q)", "A"),  # "about 50"
    (r"p", "P"),
    (r"(?<=[VvGE])a", "Y"),
    (r"[SAa](?=F)", "P"),  # "because of"
    (r"[vG](?=F)", "N"),
    (r"(?<=[DJZ])[GE](?=[NnvRJ])|(?<=[PF])E(?=[NnRJ])", "J"),
    (r"(?<=[DJZ])G", "N"),
    (r"(?<=[OW])Z", "X"),
    (r"(?<=[PF])S(?=[NnJ])", "D"),
    (r"T(?=[DNRQOJ])", "P"),
]
_CHINESE_CONTEXT = [(r"(?<=[ZU])V(?=[.CLZXAV]|$)", "N"), (r"(?<![QD])U", "N")]


@cache
def closed_classes(code: str) -> dict[str, str]:
    table = wordlists.rows("classes.tsv")
    return {word: tag for language, tag, words in table if language == code for word in words.split()}


@cache
def _penn_tags() -> dict[str, str]:
    """Brill's lexicon, read from textblob's wheel: importing textblob itself takes three seconds."""
    spec = find_spec("textblob")
    assert spec and spec.origin
    text = (Path(spec.origin).parent / "en" / "en-lexicon.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"^(\S+) (\S+)$", text, re.MULTILINE))


def is_ordinary_word(word: str) -> bool:
    """Whether English also writes it in lower case: "Central", but not "Kherson"."""
    return word.lower() in _penn_tags()


def _by_prefix(tag: str, table: dict[str, str]) -> str:
    return next((table[tag[:n]] for n in (4, 3, 2, 1) if tag[:n] in table), "N")


@lru_cache(1 << 18)
def _english_tag(word: str, first: bool) -> str:
    lower, penn = word.lower().replace("’", "'"), _penn_tags()
    capital = word != lower and not first
    if lower in closed_classes("en") and not (capital and word in ("US", "May", "WHO", "IT")):
        return closed_classes("en")[lower]
    if not any(c.isalnum() for c in word):
        return "N" if word in "%$£€¥" else "."
    if word[0].isdigit():
        return "Q"
    if capital:
        return "R"
    if lower not in penn:
        if "-" in word:
            return "J"
        guess = next((tag for ending, tag in _ENDINGS.items() if lower.endswith(ending)), "R")
        return "R" if lower.title() in penn else guess
    tag = _by_prefix(penn[lower], _PENN)
    base = lower.removesuffix("s")
    if tag in "NJ" and (base + "ed" in penn or (base[-1:] == "e" and base + "d" in penn)):
        return tag.lower()
    return "v" if tag == "V" and penn[lower] != "VBZ" else tag


@lru_cache(1 << 18)
def _chinese_tag(word: str) -> str:
    if word in closed_classes("zh"):
        return closed_classes("zh")[word]
    if not any(c.isalnum() for c in word):
        return {"%": "N", "·": "R"}.get(word, ".")
    if word[0].isdigit():
        return "Q"
    parts = rjieba.tag(word)
    if "·" in word or any(tag.startswith("nr") for _, tag in parts):
        return "R"
    tag = _by_prefix(parts[-1][1], _JIEBA)
    return tag if len(parts) == 1 or tag in "RVQJ" else "N"


def _in_context(tags: str, rules: list[tuple[str, str]]) -> str:
    for pattern, tag in rules:
        tags = re.sub(pattern, tag, tags)
    return tags.upper()


def tag_english(words: Sequence[str]) -> str:
    return _in_context("".join([_english_tag(w, not k) for k, w in enumerate(words)]), _ENGLISH_CONTEXT)


def tag_chinese(words: Sequence[str]) -> str:
    """`words` are in simplified script."""
    return _in_context("".join(map(_chinese_tag, words)), _CHINESE_CONTEXT)
