"""The dated headlines that show a term in use."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from coburst.cypher.graph import Reader

_TITLE_LENGTH = 160
#: Characters on either side of the term.
_CONTEXT = 40
#: What a cut leaves of a word. Chinese has no spaces to cut at.
_FIRST_WORD, _LAST_WORD = re.compile(r"^\S{0,15} "), re.compile(r" \S{0,15}$")


@dataclass(frozen=True)
class Headline:
    date: date
    title: str
    #: The words around the term, where the title lacks it.
    excerpt: str | None
    source: str | None
    url: str | None
    id: str


def evidence_for(graph: Reader, keys: Iterable[int]) -> dict[int, list[Headline]]:
    evidence = defaultdict(list)
    (found,) = graph.rows("evidence", keys=list(keys), titleLength=_TITLE_LENGTH, context=_CONTEXT)
    for key, day, title, around, *rest in found["evidence"]:
        excerpt = _excerpt(*around) if around else None
        evidence[key].append(Headline(date.fromisoformat(day), _ending(title, _TITLE_LENGTH), excerpt, *rest))
    return evidence


def _excerpt(before: str, term: str, after: str) -> str:
    start = before if len(before) <= _CONTEXT else "…" + _FIRST_WORD.sub("", before)
    return start + term + _ending(after, _CONTEXT)


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else _LAST_WORD.sub("", text) + "…"
