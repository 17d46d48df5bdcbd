"""The grammar of English."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar

from coburst.languages.grammar.base import DIGITS, WORD, Amount, Grammar, tag_by_prefix
from coburst.spans import Sentence, Span

ARTICLES = frozenset(("the", "a", "an"))
#: Words of a dictionary's gloss that say nothing of its meaning.
GLOSS_FILLERS = [*ARTICLES, "of", "to", "be", "is", "are", "one's", "oneself", "etc", "or", "and", "'s"]

_ABBREVIATION = "(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Gen|Gov|Sen|Rep|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)"
_TOKEN = re.compile(
    rf"\b(?:(?:[A-Za-z]\.){{2,}}|{_ABBREVIATION}\.(?= )|[A-Za-z]+(?=n['’]t\b))"
    rf"|n['’]t\b|(?<=\w)['’](?:s|d|m|re|ve|ll)\b|{WORD}|\.+|-+|\S"
)
_WORD_PARTS = re.compile(r"[\d.,]*\d(?:st|nd|rd|th)?|'s$|n't$|[^\W\d]+|%|[$£€¥]")
_AMERICAN = {"ise": "ize", "isation": "ization", "our": "or", "tre": "ter", "ence": "ense", "mme": "m"}

_PENN = {
    **{"NNP": "R", "VBG": "G", "VBN": "E", "VBD": "E", "PRP$": "D", "PD": "D", "PR": "O", "DT": "D"},
    **{"CD": "Q", "VB": "V", "MD": "X", "JJ": "J", "RB": "A", "RP": "P", "IN": "P", "CC": "C", "W": "W"},
}
_ENDINGS = {"ing": "G", "ed": "E", "ly": "A", "al": "J", "ic": "J", "ous": "J", "ive": "J", "ble": "J"}
_NOUN = r"(?:D*(?:A*[JQ]|JC(?=J))*[NR][NRQ]*(?:Z(?:A*[JQ])*[NR]*|J+[NR]+)*|D*(?:A*J)*A?Q+J?|D+A*J*|O)"

_NUMBER = re.compile(rf"({DIGITS})(st|nd|rd|th)?")
_POWERS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_COUNTS = """one two|twice three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_MONTHS = """january|jan february|feb march april|apr may june july august|aug september|sept|sep october|oct
    november|nov december|dec"""
_SPELLED: dict[str, Amount] = {
    word: (kind, Decimal(step * n))
    for kind, step, words in (
        ("", 1, _COUNTS),
        ("", 10, "ten twenty thirty forty fifty sixty seventy eighty ninety"),
        ("rank", 1, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"),
        ("rank", 20, "twentieth"),
        ("month", 1, _MONTHS),
    )
    for n, forms in enumerate(words.split(), 1)
    for word in forms.split("|")
}


class EnglishGrammar(Grammar):
    sentence_end = re.compile(rf"(?P<short>\b{_ABBREVIATION}\.)|[.!?]+[\"”’)]*(?=\s+[\"“‘(]?[A-Z0-9])")
    # Lower case marks a noun or adjective that may be a verb, a verb that may be a noun, a modal (x),
    # a verb's possible particle (a), and a preposition that may be an adverb (p).
    tag_corrections: ClassVar = [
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
    chunk_patterns: ClassVar = {
        "of": f"F{_NOUN}?",
        "preposition": f"P+F?{_NOUN}",
        "noun": _NOUN,
        "verb": r"[TP]?[XA]*[VGE](?:A*E)?Y?(?:P(?=[.PTC\n]))?|T?A*X[XA]*",
        "adjective": r"A*J+|A+",
        "conjunction": r"[CSW]",
    }
    cut_cost, leaders, followers = 0.7, "DPFTCSW", "ZY"
    silent = ARTICLES | {"of", "'s", "in", "be", "is", "are", "was", "were", "been", "has", "have"}
    silent_in_a_sentence = silent | {"to", "on", "at", "for", "that", "being", "had", "do", "did"}

    def cut(self, text: str) -> Sentence:
        return Sentence(text, [match.span() for match in _TOKEN.finditer(text)])

    def units(self, word: str) -> list[str]:
        """Two in "iran-backed", and one in "u.s."."""
        return _WORD_PARTS.findall(re.sub(r"(?<=[a-z])\.", "", word))

    def _usual_tags(self, words: Sequence[str]) -> str:
        return "".join([_usual_tag(word, not place) for place, word in enumerate(words)])

    def join_cost(self, left: str, right: str) -> float:
        if left == "conjunction" or (left, right) in (("verb", "preposition"), ("noun", "verb")):
            return 0.5
        if right == "of" or left in ("adjective", "other"):
            return 0.1
        if right == "noun" or (left, right) == ("verb", "adjective"):
            return 0.4
        return 1.0 if right == "preposition" else 1.5

    def amounts(self, units: Sequence[str]) -> Iterator[tuple[Span, Amount]]:
        """Each number's words, with the "million" that follows it."""
        for place, word in enumerate(units):
            if found := _NUMBER.fullmatch(word):
                kind, value = "rank" if found[2] else "", Decimal(found[1].replace(",", ""))
            elif word in _SPELLED:
                kind, value = _SPELLED[word]
            else:
                continue
            power = _POWERS.get("".join(units[place + 1 : place + 2]), 0)
            yield (place, place + 1 + bool(power)), (kind, value * 10**power)


ENGLISH = EnglishGrammar("en")


@lru_cache(1 << 18)
def english_forms(word: str) -> frozenset[str]:
    """The word, its lemma, and its American spelling, which is the dictionary's."""
    american = lemma = ENGLISH.language.lemma(word)
    for british, ending in _AMERICAN.items():
        if len(lemma) > len(british) + 2 and lemma.endswith(british):
            american = lemma.removesuffix(british) + ending
    return frozenset((word, lemma, american))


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


@lru_cache(1 << 18)
def _usual_tag(word: str, first: bool) -> str:
    lower, penn = word.lower().replace("’", "'"), _penn_tags()
    capital = word != lower and not first
    if lower in ENGLISH.closed and not (capital and word in ("US", "May", "WHO", "IT")):
        return ENGLISH.closed[lower]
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
    tag = tag_by_prefix(penn[lower], _PENN)
    base = lower.removesuffix("s")
    if tag in "NJ" and (base + "ed" in penn or (base[-1:] == "e" and base + "d" in penn)):
        return tag.lower()
    return "v" if tag == "V" and penn[lower] != "VBZ" else tag
