"""Cutting a sentence into tokens that point back into it, and folding them for comparison.

Terms are cut from normalised text, and finely. A block is quoted as it was written, and a date, an amount
or a hyphenated word is one thing to translate, so the cut here is its own.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import rjieba

from coburst.blocks.results import Pairs, Sentence, Span
from coburst.languages import language
from coburst.languages.zh import simplify

HAN = "\u3400-\u9fff〇\uf900-\ufaff\U00020000-\U000323af"
ABBREVIATION = "(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Gen|Gov|Sen|Rep|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)"

_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
_WORD = rf"{_LETTER}+(?:(?:[-&]|(?<=\d)[.,:．](?=\d)|['’](?={_LETTER}{{3}})){_LETTER}+)*[%％]?"
_ENGLISH = re.compile(
    rf"\b(?:(?:[A-Za-z]\.){{2,}}|{ABBREVIATION}\.(?= )|[A-Za-z]+(?=n['’]t\b))"
    rf"|n['’]t\b|(?<=\w)['’](?:s|d|m|re|ve|ll)\b|{_WORD}|\.+|-+|\S"
)
_CHINESE = re.compile(
    rf"\d+(?:[.,．]\d+)*(?:多?[万萬亿億]+|月份|年代|[年月日号號])|{_WORD}|(?P<han>[{HAN}]+)|—+|…+|\S"
)
_SPACED = re.compile(r"\S+")

has_han = re.compile(f"[{HAN}]").search


def cut_at_spaces(text: str) -> Sentence:
    return Sentence(text, [match.span() for match in _SPACED.finditer(text)])


def cut_english(text: str) -> Sentence:
    return Sentence(text, [match.span() for match in _ENGLISH.finditer(text)])


def cut_chinese(text: str) -> Sentence:
    offsets = []
    for match in _CHINESE.finditer(simplify(text.replace("\0", " "))):
        start = match.start()
        for word in rjieba.cut(match[0], False) if match["han"] else (match[0],):
            offsets.append((start, start := start + len(word)))
    return Sentence(text, offsets)


@lru_cache(1 << 18)
def fold_chinese(token: str) -> str:
    return language("zh").normalise(token) or token


@lru_cache(1 << 18)
def fold_english(token: str) -> str:
    return language("en").normalise(unicodedata.normalize("NFKC", token)).lower()


def listed_terms(pairs: Pairs) -> Iterator[tuple[str, str]]:
    """Each pair's folded Chinese and its English, whichever of them the list has first."""
    for chinese, english, *_ in pairs:
        if has_han(english) and not has_han(chinese):
            chinese, english = english, chinese
        if chinese.strip() and english.strip():
            yield "".join(map(fold_chinese, chinese.split())), english


def with_prefixes(texts: Collection[str]) -> dict[str, bool]:
    """Every beginning of the texts, and whether it is a whole one."""
    return {text[:n]: False for text in texts for n in range(1, len(text))} | dict.fromkeys(texts, True)


def runs(words: Sequence[str], known: dict[str, bool]) -> list[tuple[Span, str]]:
    """Every run of Chinese words that spells one of the texts given to `with_prefixes`, longest first."""
    found = []
    for start, text in enumerate(words):
        end = start + 1
        while text in known:
            if known[text]:
                found.append(((start, end), text))
            if end == len(words):
                break
            text, end = text + words[end], end + 1
    return sorted(found, key=lambda run: -len(run[1]))


def respell(words: list[str], terms: dict[str, bool]) -> list[str]:
    """Where the segmenter cut a known term, each of its pieces stands for the whole term."""
    spelled = list(words)
    for (start, end), term in runs(words, terms):
        if spelled[start:end] == words[start:end]:
            spelled[start:end] = [term] * (end - start)
    return spelled
