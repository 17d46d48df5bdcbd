"""The names of countries, cities and months in hundreds of languages, from Unicode's CLDR."""

from collections.abc import Callable

import polars as pl
from babel import Locale, UnknownLocaleError, localedata

from coburst.languages.base import Language


def place_names(source: Language, target: Language) -> pl.DataFrame:
    """Each place that both languages have a name for, as `source` and `target`."""
    return _paired(source, target, _names)


def everyday_words(source: Language, target: Language) -> pl.DataFrame:
    """Months, weekdays, languages and units of measure, as `source` and `target`."""
    return _paired(source, target, _everyday)


def _paired(source: Language, target: Language, names: Callable[[str], dict[str, str]]) -> pl.DataFrame:
    if not all(each.knows_words for each in (source, target)):  # the low-resource setting
        return pl.DataFrame(schema={"source": pl.String, "target": pl.String})
    own, other = names(source.code), names(target.code)
    # A country comes before a city of the same name, whose key is its time zone: Africa/Algiers.
    keys = sorted(own.keys() & other.keys(), key=lambda key: ("/" in key, key))
    pairs = [(own[key], other[key]) for key in keys]
    return pl.DataFrame(pairs, {"source": pl.String, "target": pl.String}, orient="row")


def own_place_names(language: Language) -> list[str]:
    return list(_names(language.code).values())


def calendar_words(language: Language) -> list[str]:
    """The months and weekdays, normalised. Between spaces a short form may be another word, such as "sun"."""
    if not localedata.exists(language.code):
        return []
    locale, widths = Locale(language.code), ["wide"] if language.spaced else ["wide", "abbreviated"]
    forms = [each[use] for each in (locale.months, locale.days) for use in ("format", "stand-alone")]
    return [language.normalise(name) for form in forms for width in widths for name in form[width].values()]


def _everyday(code: str) -> dict[str, str]:
    if not localedata.exists(code):
        return {}
    locale = Locale(code)
    tables = {
        "month": locale.months["stand-alone"]["wide"],
        "day": locale.days["stand-alone"]["wide"],
        "language": {tag: name for tag, name in locale.languages.items() if len(tag) == 2},
        "unit": {unit: names["long"] for unit, names in locale.unit_display_names.items() if "long" in names},
    }
    return {f"{kind} {key}": name for kind, table in tables.items() for key, name in table.items()}


def _names(code: str) -> dict[str, str]:
    try:
        locale = Locale.parse(code)
    except UnknownLocaleError:
        return {}
    # A time zone is named after its city, in English: Europe/Istanbul.
    zones = {zone: str(zone).rpartition("/")[2].replace("_", " ") for zone in Locale("ja").time_zones}
    cities = {zone: names["city"] for zone, names in locale.time_zones.items() if "city" in names}
    names = dict(locale.territories) | (zones if code == "en" else {}) | cities
    return {str(place): name for place, name in names.items()}
