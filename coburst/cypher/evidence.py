"""The dated headlines that show a term in use, and those that show a translation from both sides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from coburst.cypher.graph import Reader
from coburst.cypher.term_search import Term

_TITLE_LENGTH = 160
#: Characters on either side of the term.
_CONTEXT = 50
#: What a cut leaves of a word. Chinese has no spaces to cut at.
_FIRST_WORD, _LAST_WORD = re.compile(r"^\S{0,15} "), re.compile(r" \S{0,15}$")
#: Latin, Greek and Cyrillic end here. In them, "art" is not in "party".
_ALPHABETS_END = "\u052f"
_SHOWN = 2
#: Unlinked stories that are further apart are hardly about one event.
_DAYS_APART = 3


@dataclass(frozen=True)
class Headline:
    date: date
    title: str
    #: The words around the term, where the title lacks it.
    excerpt: str | None
    source: str | None
    url: str | None
    id: str
    #: The term as it stands in the title or the excerpt: in that story's script, and inflected.
    printed: str


@dataclass(frozen=True)
class Witnesses:
    """A story with a term, and one with its translation."""

    own: Headline
    other: Headline
    #: Whether the two are linked as the same story. If not, they are the closest that were found.
    linked: bool


class _Mention(NamedTuple):
    story: int
    other_stream: str | None
    links: list[int]
    day: int
    #: The arguments of `_headline`, which is called only for the few that are shown.
    content: list[Any]


class Evidence:
    """That of some terms, read at once."""

    def __init__(self, graph: Reader, keys: Iterable[int]) -> None:
        self._mentions: dict[int, list[_Mention]] = defaultdict(list)
        (found,) = graph.rows("evidence", keys=list(keys), titleLength=_TITLE_LENGTH, context=_CONTEXT)
        for key, story, stream, links, *content in found["evidence"]:
            day = date.fromisoformat(content[0]).toordinal()
            self._mentions[key].append(_Mention(story, stream, links, day, content))

    def of_term(self, term: Term) -> list[Headline]:
        distinct = {each.story: each for each in self._mentions[term.key]}
        return [_headline(*each.content) for each in list(distinct.values())[:_SHOWN]]

    def of_pair(self, term: Term, translation: Term) -> list[Witnesses]:
        """Linked stories first, and then those closest in time. A poor match is given only if it is alone."""
        own, other = (
            [each for each in self._mentions[one.key] if each.other_stream in (None, counterpart.stream)]
            for one, counterpart in ((term, translation), (translation, term))
        )
        pairs = (
            (not (one.story in two.links or two.story in one.links), abs(one.day - two.day), one, two)
            for one in own
            for two in other
        )
        chosen, used = list[Witnesses](), set[int]()
        for is_unlinked, days, one, two in sorted(pairs, key=lambda each: each[:2]):
            if len(chosen) == _SHOWN or (chosen and is_unlinked and days > _DAYS_APART):
                break
            if used.isdisjoint((one.story, two.story)):
                used |= {one.story, two.story}
                chosen.append(Witnesses(_headline(*one.content), _headline(*two.content), not is_unlinked))
        return chosen


def _headline(
    day: str, title: str, source: str, url: str, id: str, printed: str, opening: str, passages: Sequence[str]
) -> Headline:
    shown, excerpt = _ending(_plain(title or opening), _TITLE_LENGTH), None
    if span := _span(printed, shown):
        printed = shown[slice(*span)]
    else:
        for passage in map(_plain, (*passages, title or "")):
            if span := _span(printed, passage):
                printed = passage[slice(*span)]
                excerpt = _beginning(passage[: span[0]]) + printed + _ending(passage[span[1] :], _CONTEXT)
                break
    return Headline(date.fromisoformat(day), shown, excerpt, source, url, id, printed)


def _plain(text: str) -> str:
    if "<" in text or ("&" in text and ";" in text):
        from coburst.plain_text import plain_text

        text = plain_text(text)
    return text.replace("\n", " ")


def _span(printed: str, text: str) -> tuple[int, int] | None:
    """Where a term stands. It was cut from text without invisible marks, wide letters or broken lines."""
    start = text.find(printed)
    while start >= 0:
        stop = start + len(printed)
        if not (_is_inside_a_word(text, start) or _is_inside_a_word(text, stop)):
            return start, stop
        start = text.find(printed, start + 1)
    folded = [_letters(each) for each in text]
    origins = [place for place, letters in enumerate(folded) for _ in letters]
    wanted, letters = "".join(map(_letters, printed)), "".join(folded)
    start = letters.find(wanted) if wanted else -1
    while start >= 0:
        span = origins[start], origins[start + len(wanted) - 1] + 1
        if not any(_is_inside_a_word(text, end) for end in span):
            return span
        start = letters.find(wanted, start + 1)
    return None


@lru_cache(1 << 14)
def _letters(character: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", character).lower()))


def _is_inside_a_word(text: str, place: int) -> bool:
    around = text[place - 1 : place + 1]
    return len(around) == 2 and around.isalpha() and max(around) <= _ALPHABETS_END


def _beginning(text: str) -> str:
    return text if len(text) <= _CONTEXT else "…" + _FIRST_WORD.sub("", text[-_CONTEXT - 1 :])


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else _LAST_WORD.sub("", text[: length + 1]) + "…"
