"""The time of day of a story: "09:30:00", or "09:30:00+08:00" where a zone is given."""

import re
from email.utils import parsedate_to_datetime
from functools import cache

import polars as pl

from coburst.readers.calendar_words import HALF_DAYS, day_parts, words
from coburst.readers.date_text import DAY_SECONDS, is_excel_day, number, tidy, unix_seconds

_ISO = (
    r"^\d{4}-\d\d-\d\d[T ](?<clock>(?:[01]\d|2[0-3]):[0-5]\d)(?:(?<seconds>:[0-5]\d)(?:\.\d+)?)? ?"
    r"(?:(?<utc>Z|UTC)|(?<hours>\+(?:0\d|1[0-4])|-(?:0[1-9]|1[0-2])):?(?<minutes>[0-5]\d))?$"
)
_ISO_DAY = r"\d{4}-\d\d-\d\d"
_HALF = r"[ap]\.? ?m\b\.?"
_FRACTION = r"(?:[.,]\d+)?"
# Each spelling of a clock has what must come before it, and then the hours, minutes and seconds.
_SPELLINGS = (
    # 9:30:15, but not the zone in 2023-03-05-08:00 or GMT+8:00
    rf"(?<![\d+])(?<!^{_ISO_DAY}-)(?<!gmt-)(?<!utc-)(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d){_FRACTION})?(?!\d)",
    # 9时30分15秒 and 9시 30분
    r"(?<!\d)(?P<h>\d\d?) ?[时時点點시](?: ?(?P<m>\d\d?|半)[分분]?(?: ?(?P<s>\d\d?)[秒초])?)?",
    # 09h30, and 9h beside a year: "2h ago" is no time of day
    r"(?<!\d)(?P<h>\d\d?) ?h ?(?P<m>\d\d)(?:(?:m|min) ?(?:(?P<s>\d\d)s?)?)?\b",
    r"(?:^|\d{4}\D+)(?P<h>\d\d?) ?h$",
    # 20230305T093015Z, and 2023-03-05_09-30-15 from the name of a file
    r"^(?:(?:19|20)\d{6}(?:[t _-]|(?=\d{4}$|\d{6}$))|" + _ISO_DAY + r"[t _]|(?=\d{4}$|\d{6}$))"
    rf"(?P<h>\d\d)(?P<mark>[-.]?)(?P<m>\d\d)(?:(?P=mark)(?P<s>\d\d){_FRACTION})?(?!\d)",
    # 9.30 after the date or alone, since 5.03 may also be part of a date
    r"(?:^(?!\d+\.\d+\.)|(?:\d{4}(?![./] \d)|\d[./-]\d\d?[./-]\d\d?)\b.*? "
    r"|(?<![\d.])(?=[\d.]{4,5} ?(?:uhr|[ap]m)))"
    r"(?P<h>\d\d?)\.(?P<m>\d\d)(?:\.(?P<s>\d\d)(?=$| [a-z+]))?(?![./-]?\d)",
    # 9 pm, 9 Uhr and 2023-03-05T09
    rf"(?<![\d:./-])(?P<h>\d\d?)(?= ?(?:{_HALF}|uhr\b))",
    rf"^{_ISO_DAY}t(?P<h>\d\d)(?![\d:])",
)
_CLOCKS = [re.compile(spelling) for spelling in _SPELLINGS]
_AFTER = re.compile(
    rf" ?(?:(?P<half>{_HALF})|uhr\b|hrs?\b|h\b)?,? ?[(\[]?(?P<name>z\b|utc?\b|gmt\b|[ecmp][sd]t\b)?"
    r"(?: ?(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?![\d/-]|\.\d))?"
)
_LONGEST_DAY_PART = 3
_FURTHEST_ZONE = 14


def read_times(written: pl.Series) -> pl.Series:
    """The time in each date, or in each cell of a column of times. Null where there is none."""
    iso = written.str.extract_groups(_ISO).struct.unnest()
    zone = (
        pl.when(pl.col("utc").is_not_null())
        .then(pl.lit("+00:00"))
        .otherwise(pl.format("{}:{}", "hours", "minutes"))
    )
    times = iso.select(
        time=pl.col("clock") + pl.col("seconds").fill_null(":00") + zone.fill_null("")
    ).to_series()
    left = written.filter(times.is_null() & ~written.str.contains(f"^{_ISO_DAY}$")).unique()
    if left.is_empty():
        return times
    others = left.to_frame("written").with_columns(text=tidy(pl.col("written")))
    others = others.with_columns(counted=_counted_time(pl.col("text")))
    found = [counted or _clock_time(text) for text, counted in others.select("text", "counted").iter_rows()]
    return times.fill_null(
        written.replace_strict(left, pl.Series(found, dtype=pl.String), default=None, return_dtype=pl.String)
    )


def _counted_time(text: pl.Expr) -> pl.Expr:
    """The fraction of an Excel day, or a Unix time, which is in UTC."""

    def clock(seconds: pl.Expr) -> pl.Expr:
        return (seconds.cast(pl.Int64) % DAY_SECONDS * 10**9).cast(pl.Time).dt.to_string("%T")

    count = number(text)
    # 0.30 in a column of times is half past midnight.
    is_excel = (is_excel_day(count) & (count % 1 > 0)) | text.str.contains(r"^0[.,](\d|\d{3,})$")
    excel = pl.when(is_excel).then((count % 1 * DAY_SECONDS).round().clip(0, DAY_SECONDS - 1))
    is_compact = text.str.contains(r"^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{4}|\d{6})$")
    return pl.coalesce(clock(excel), clock(pl.when(~is_compact).then(unix_seconds(count))) + "+00:00")


def without_clock(text: str) -> str:
    """A date without its time and zone, whose numbers might pass for a day or a year."""
    if not (found := _find_clock(text)):
        return text
    clock, after = found
    return f"{text[: clock.start('h')]} {text[after.end() :]}"


def _find_clock(text: str) -> tuple[re.Match[str], re.Match[str]] | None:
    for spelling in _CLOCKS:
        if (clock := spelling.search(text)) and (after := _AFTER.match(text, clock.end())):
            return clock, after
    return None


def _clock_time(text: str) -> str | None:
    if not (found := _find_clock(text)):
        return None
    clock, after = found
    parts = clock.groupdict()
    hour, minute, second = (int((parts.get(part) or "0").replace("半", "30")) for part in "hms")
    if hour > 23 or minute > 59 or second > 60:
        return None
    zone = _zone(after, text)
    if 0 < hour <= 12 or after["half"]:
        middle = HALF_DAYS[after["half"][0] + "m"] if after["half"] else _day_part(clock, text, bool(zone))
        if middle is not None and hour <= 12:
            hour = min(
                hour % 12, hour % 12 + 12, key=lambda h: abs((h + minute / 60 - middle + 12) % 24 - 12)
            )
    return f"{hour:02}:{minute:02}:{min(second, 59):02}{zone}"  # Neo4j knows no leap second


def _day_part(clock: re.Match[str], text: str, has_zone: bool) -> float | None:
    """The middle hour of the part of the day that is named beside the clock, as in 下午3:30."""
    if has_zone and text.isascii():
        return None
    before, after = words(text[: clock.start("h")]), words(text[clock.end() :])
    lengths = range(_LONGEST_DAY_PART, 0, -1)
    # Chinese leaves no space between the day and its part: 5日下午.
    unspaced = [(word[-2:],) for word in before[-1:] if word >= "\u2e80"]
    for phrase in [*(after[:n] for n in lengths), *(before[-n:] for n in lengths), *unspaced]:
        letters = "".join(phrase)
        # Hungarian's "du" and Swedish's "em" mean pm, but in other languages they lead on to the date.
        is_slight = letters.isascii() and len(letters) <= 2 and phrase != after
        if letters and not is_slight and not any(map(str.isdigit, phrase)) and phrase in day_parts():
            return day_parts()[phrase]
    return None


def _zone(after: re.Match[str], text: str) -> str:
    if after["sign"]:
        hours, minutes = int(after["hours"]), int(after["minutes"] or 0)
        sign = "+" if after["sign"] == "+" or hours == minutes == 0 else "-"
        return f"{sign}{hours:02}:{minutes:02}" if hours <= _FURTHEST_ZONE else ""
    # CST is Chicago's in a feed's date, which ends with it. Elsewhere it is as likely China's.
    if after["name"] == "cst" and not re.search(r"\d [a-z]{3} \d+ [\d:]+ cst$", text):
        return ""
    return _rfc_822_zone(after["name"]) if after["name"] else ""


@cache
def _rfc_822_zone(name: str) -> str:
    return parsedate_to_datetime(f"1 Jan 2000 00:00 {name}").isoformat()[len("2000-01-01T00:00:00") :]
