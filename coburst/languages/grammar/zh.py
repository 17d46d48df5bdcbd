"""The grammar of Chinese."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import ClassVar

import rjieba

from coburst.languages.grammar.base import DIGITS, HAN, WORD, Amount, Grammar, tag_by_prefix
from coburst.languages.simplified import simplify
from coburst.spans import Sentence, Span

_TOKEN = re.compile(
    rf"\d+(?:[.,．]\d+)*(?:多?[万萬亿億]+|月份|年代|[年月日号號])|{WORD}|(?P<han>[{HAN}]+)|—+|…+|\S"
)
_JIEBA = {
    **{"nr": "R", "ns": "R", "nt": "R", "nz": "R", "eng": "R", "vn": "N", "an": "N", "ad": "A", "vd": "A"},
    **{"v": "V", "a": "J", "b": "J", "z": "J", "d": "A", "m": "Q", "q": "U", "r": "D", "p": "P", "c": "S"},
    **{"u": "Y", "y": "Y", "e": "Y"},
}
_NOUN = r"(?:O?D*[QU]*(?:A*J)*[NR](?:[NR]|J+[NR])*|D*Q[QU]*|D+U?|O)"

_NUMERALS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_NUMERAL = "[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千]*"
_NUMBER = re.compile(
    rf"(?P<rank>第)?(?P<number>{DIGITS}|{_NUMERAL})(?P<scale>[十百千万亿]*)"
    r"(?:(?P<month>月份?)|(?<=[12][0-9]{3})年|(?P<day>[日号]))?"
)
#: A word in which numerals count something, as in 第三届 but not in 十分, "very".
_COUNTED = re.compile(rf"(第|百分之)?({_NUMERAL})[万亿多余]*(月份|年代|[年月日号个名位岁届次天周点])?")


class ChineseGrammar(Grammar):
    sentence_end = re.compile("[。！？!?]+[”」』）]*")
    tag_corrections: ClassVar = [(r"(?<=[ZU])V(?=[.CLZXAV]|$)", "N"), (r"(?<![QD])U", "N")]
    chunk_patterns: ClassVar = {
        "preposition": f"P{_NOUN}?L*Z?|{_NOUN}L+Z?",
        "of": f"(?:{_NOUN}|A*J+)Z",
        "noun": f"{_NOUN}Y?",
        "verb": r"[XA]*Y?VY*Z?|A*X[XA]*",
        "adjective": r"A*J+Y?|A+Y?",
        "conjunction": r"[CS]",
    }
    # Its tags are less reliable than the English ones, so its chunks count for less.
    cut_cost, leaders, followers = 0.3, "PCS", "ZYLU"
    silent = frozenset("的之了着们在于已个名位项条件份家座张只架艘起场枚颗")
    #: A character that no translation leaves out: a negation, a modal, a number or a Latin letter.
    weighty = re.compile(r"[\da-z不没未无非否可或一二两三四五六七八九十百千万亿]")
    date = re.compile(r"月.*[日号號]$|年.*月$")

    def cut(self, text: str) -> Sentence:
        offsets = []
        for match in _TOKEN.finditer(simplify(text.replace("\0", " "))):
            start = match.start()
            for word in rjieba.cut(match[0], False) if match["han"] else (match[0],):
                offsets.append((start, start := start + len(word)))
        return Sentence(text, offsets)

    def units(self, word: str) -> str:
        return word if word == "%" or any(map(str.isalnum, word)) else ""

    def _usual_tags(self, words: Sequence[str]) -> str:
        """`words` are folded."""
        return "".join(map(_usual_tag, words))

    def join_cost(self, left: str, right: str) -> float:
        modifies = left in ("of", "adjective", "conjunction") or right == "other"
        return 0.0 if modifies or (right == "noun" and left in ("noun", "verb")) else 0.3

    def amounts(self, units: Sequence[str]) -> Iterator[tuple[Span, Amount]]:
        """Each number's characters, with the 年 of a year and the 日 that follows a month."""
        text = "".join(units)
        for found in _NUMBER.finditer(text):
            digits = found["number"].replace(",", "")
            value = Decimal(digits if digits.isascii() else _numeral_value(digits))
            value *= 10 ** sum(_POWERS[scale] for scale in found["scale"])
            is_duration = found["day"] and not text.endswith("月", 0, found.start())
            kind = "rank" if found["rank"] else "month" if found["month"] else ""
            yield (found.start(), found.end() - bool(is_duration)), (kind, value)

    def number_keys(self, word: str) -> set[str]:
        counts = _COUNTED.fullmatch(word) and word != "一个"  # which is mostly just "a"
        return super().number_keys(word if counts else re.sub(_NUMERAL, " ", word))


CHINESE = ChineseGrammar("zh")


@lru_cache(1 << 18)
def _usual_tag(word: str) -> str:
    if word in CHINESE.closed:
        return CHINESE.closed[word]
    if not any(c.isalnum() for c in word):
        return {"%": "N", "·": "R"}.get(word, ".")
    if word[0].isdigit():
        return "Q"
    parts = rjieba.tag(word)
    if "·" in word or any(tag.startswith("nr") for _, tag in parts):
        return "R"
    tag = tag_by_prefix(parts[-1][1], _JIEBA)
    return tag if len(parts) == 1 or tag in "RVQJ" else "N"


def _numeral_value(numeral: str) -> str:
    if not _POWERS.keys() & set(numeral):
        return "".join(str(_NUMERALS[c]) for c in numeral)
    total = digit = 0
    for c in numeral:
        if c in _POWERS:
            total, digit = total + (digit or 1) * 10 ** _POWERS[c], 0
        else:
            digit = _NUMERALS[c]
    return str(total + digit)
