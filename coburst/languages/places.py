"""The names of countries, cities and months in hundreds of languages, from Unicode's CLDR."""

import polars as pl
from babel import Locale, UnknownLocaleError, localedata

from coburst.languages.base import Language


def place_names(source: Language, target: Language) -> pl.DataFrame:
    """Each place that both languages have a name for, as `source` and `target`."""
    if not all(each.knows_words for each in (source, target)):  # the low-resource setting
        return pl.DataFrame(schema={"source": pl.String, "target": pl.String})
    own, other = _names(source.code), _names(target.code)
    pairs = [(name, other[place]) for place, name in sorted(own.items()) if place in other]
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
