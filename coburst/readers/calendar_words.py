"""What the world's languages call the months, the weekdays and the parts of the day, from CLDR."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

#: A name as its words and numbers, without punctuation: ("tháng", "3").
Phrase = tuple[str, ...]
#: Each language that has a name, with the month that it means by it.
Meanings = set[tuple[str, int]]
#: The hours in the middle of am and pm. A little early, since 12:00 starts each and ends neither.
HALF_DAYS = {"am": 5.99, "pm": 17.99}

_WORD = re.compile(r"\d+|[^\d\s!-/:-@\[-`{-~·،॰।\u2010-\u2027、。]+")
_SHORTEST_ABBREVIATION = 3


class Month(NamedTuple):
    #: 0 for a name just as CLDR has it, 1 for one with other accents, 2 for the start of one.
    looseness: int
    meanings: Meanings


def words(text: str) -> Phrase:
    return tuple(_WORD.findall(text))


def month_named(phrase: Phrase) -> Month | None:
    exact, unaccented, starts = _months()
    if phrase in exact:
        return Month(0, exact[phrase])
    bare = tuple(map(_bare, phrase))
    if bare in unaccented:
        return Month(1, unaccented[bare])
    return Month(2, starts[bare]) if bare in starts else None


@cache
def english_months() -> dict[str, int]:
    """March, Mar and Sept. Feeds everywhere use these, so they are read without the other languages."""
    names = _calendar("en")["months"]["format"]["wide"]
    return {name.lower()[:length]: number for number, name in names.items() for length in (3, 4, None)}


@cache
def weekdays() -> frozenset[Phrase]:
    return frozenset(_phrase(name) for code in _official() for _, name in _names(_calendar(code)["days"]))


@cache
def day_parts() -> dict[Phrase, float]:
    """The hour in the middle of each: 15.5 for "de la tarde", say."""
    middles: dict[Phrase, float] = {}
    for calendar in map(_calendar, _official()):
        hours = dict(HALF_DAYS)
        for part, (rule, *_) in calendar["day_period_rules"].get(None, {}).items():
            start, end = (rule.get(edge, rule.get("at")) / 3600 for edge in ("from", "before"))
            hours[part] = (start + (end - start) % 24 / 2) % 24
        for part, name in _names(calendar["day_periods"]):
            if part in hours:
                middles.setdefault(_phrase(name), hours[part])
    return middles


@cache
def _months() -> tuple[dict[Phrase, Meanings], ...]:
    """The names as they are, without their accents, and cut short."""
    from babel import localedata

    tables: list[dict[Phrase, Meanings]] = [defaultdict(set) for _ in range(3)]
    exact, unaccented, starts = tables
    official = {code.partition("_")[0] for code in _official()}
    for code in sorted(localedata.locale_identifiers()):
        language = code.partition("_")[0]
        for number, name in _month_names(_calendar(code), abbreviated=language in official):
            phrase = _phrase(name)
            # In "5 de 2023", "de" is hardly December.
            is_slight = name.isascii() and len("".join(phrase)) < _SHORTEST_ABBREVIATION
            if is_slight or all(map(str.isdigit, phrase)):
                continue
            bare = tuple(map(_bare, phrase))
            exact[phrase].add((language, number))
            unaccented[bare].add((language, number))
            if language in official and len(bare) == 1:
                for length in range(_SHORTEST_ABBREVIATION, len(bare[0])):
                    starts[bare[0][:length],].add((language, number))
    clear = {start: months for start, months in starts.items() if len({n for _, n in months}) == 1}
    # Portuguese's "out" is October, although it is August in Mauritian Creole, which has few newspapers.
    return tuple(
        {name: {each for each in months if each[0] in official} or months for name, months in table.items()}
        for table in (exact, unaccented, clear)
    )


def _month_names(calendar: dict[str, Any], abbreviated: bool) -> Iterator[tuple[int, str]]:
    """Among hundreds of small languages, almost any three letters abbreviate some month."""
    # Some languages write a word as one with the month: "5 במרץ" is "5 in March".
    pattern = getattr(calendar["date_formats"].get("long"), "format", "")
    joined = re.search(r"(\w*)%\(MMMM\)s(\w*)", pattern)
    for number, name in _names(calendar["months"], abbreviated):
        yield number, name
        if joined:
            yield number, joined[1] + name + joined[2]


def _names(contexts: dict[str, Any], abbreviated: bool = True) -> Iterator[tuple[Any, str]]:
    """Each name with what it stands for, both as it is inside a date (марта) and alone (март)."""
    for widths in contexts.values():
        for width in ("wide", "abbreviated") if abbreviated else ("wide",):
            if isinstance(widths, dict) and isinstance(widths.get(width), dict):  # or else an alias
                yield from widths[width].items()


@cache
def _calendar(code: str) -> dict[str, Any]:
    """Babel's own `load` would keep all that it knows of a thousand locales in memory."""
    from babel import localedata

    with open(localedata.resolve_locale_filename(code), "rb") as file:  # noqa: PTH123
        locale = pickle.load(file)
    parts = ("months", "days", "day_periods", "day_period_rules", "date_formats")
    return {part: locale.get(part, {}) for part in parts}


@cache
def _official() -> list[str]:
    """The locales of languages that are official in some country or region."""
    from babel import localedata
    from babel.core import get_global

    countries = get_global("territory_languages").values()
    codes = {code for languages in countries for code, use in languages.items() if use["official_status"]}
    return sorted(filter(localedata.exists, codes))


def _phrase(name: str) -> Phrase:
    visible = (letter for letter in name if unicodedata.category(letter) != "Cf")
    return words(unicodedata.normalize("NFKC", "".join(visible)).lower())


@lru_cache(maxsize=1 << 14)
def _bare(word: str) -> str:
    """The same for février and fevrier, फ़रवरी and फरवरी, Mayıs and MAYIS, or 03 and 3."""
    if word.isdecimal():
        return str(int(word))
    letters = unicodedata.normalize("NFD", word.upper().lower())
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
