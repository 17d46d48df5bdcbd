"""Dates whose month is named in any language: "lundi 6 mars 2023", "2023. március 5."."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache

from coburst.readers.calendar_words import Month, Phrase, month_named, weekdays, words
from coburst.readers.times import without_clock

#: Each language in which a text is a date, with that date. "5 listopada" is not the same in all.
Readings = frozenset[tuple[str, date]]

_LONGEST_NAME = 4
# A text is matched as a letter for each word: M the month, Y four digits, n one or two, w anything else.
_MONTH_FIRST = re.compile("M(?P<day>n)(?P<year>Y)")
_SHAPES = (
    re.compile("(?P<day>n)w{0,2}Mw{0,2}(?P<year>Y)"),
    _MONTH_FIRST,
    re.compile("(?P<year>Y)w{0,3}Mw?(?P<day>n)"),
    re.compile("(?P<year>Y)w{0,2}(?P<day>n)w?M"),
    re.compile("^w*(?P<day>n)M(?P<year>n)$"),
)


def named_date(text: str) -> Readings:
    """`text` is in lower case, with ASCII digits."""
    return _readings(words(without_clock(text)))


@lru_cache(maxsize=1 << 14)
def _readings(parts: Phrase) -> Readings:
    letters = "".join(map(_letter, parts))
    if "n" not in letters or len(letters.replace("w", "")) < 2:
        return frozenset()
    # The surest and longest first: "de" or "года" may be the start of some month too.
    names = sorted(
        _names(parts), key=lambda name: (name[2].looseness, -len("".join(parts[slice(*name[:2])])))
    )
    for shape in _SHAPES:
        for start, end, month in names:
            found = shape.search(letters[:start] + "M" + letters[end:])
            if not found or (shape is _MONTH_FIRST and parts[start:end] in weekdays()):
                continue
            rest = (*parts[:start], "M", *parts[end:])
            return _dates(rest[found.start("year")], month, int(rest[found.start("day")]))
    return frozenset()


def _letter(word: str) -> str:
    return {1: "n", 2: "n", 4: "Y"}.get(len(word), "w") if word.isdecimal() else "w"


def _names(parts: Phrase) -> Iterator[tuple[int, int, Month]]:
    for start in range(len(parts)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(parts)) + 1):
            if month := month_named(parts[start:end]):
                yield start, end, month


def _dates(year: str, month: Month, day: int) -> Readings:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    readings = set()
    for language, number in month.meanings if len(year) > 1 else ():
        with suppress(ValueError):
            readings.add((language, date(century + int(year), number, day)))
    return frozenset(readings)
