"""The day of a story, from a date as people write it. The day as written stays, whatever the time zone."""

from datetime import date

import polars as pl

from coburst.errors import InputError

EARLIEST = date(1800, 1, 1)
YEARS_AHEAD = 25
# What Unix time and spreadsheets make of a zero.
PLACEHOLDERS = [
    date(1970, 1, 1),
    date(1969, 12, 31),
    date(1899, 12, 30),
    date(1899, 12, 31),
    date(1900, 1, 1),
]

_MONTHS = "january february march april may june july august september october november december"
_HINDI_MONTHS = "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर"
MONTHS = (
    {name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
    | {name: number for number, name in enumerate(_HINDI_MONTHS.split(), 1)}
    | {f"{number:0{width}}": number for number in range(1, 13) for width in (1, 2)}
)
_MONTH = "(?<m>" + "|".join(name for name in MONTHS if not name.isdigit()) + r")\.?"
_DAY = r"(?<d>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?<y>\d{4}|\d\d)(?:$|[^\d:])"
_START = r"(?:^|[^\d:./-])"
SPELLINGS = (
    _START + r"(?<y>\d{4})\s*[-/.年 ]\s*(?<m>\d\d?)\s*[-/.月 ]\s*(?<d>\d\d?)(?:$|\D)",
    r"^(?<y>(?:19|20)\d\d)(?<m>\d\d)(?<d>\d\d)(?:$|\.0+$|[t _+z-]|\d{4}$|\d{6}$)",
    rf"{_START}(?<y>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?:$|\D)",
    rf"{_START}{_DAY}(?: of)?[-/. ]*{_MONTH}[-/, ]*{_YEAR}",
    rf"\b{_MONTH}[-/ ]*{_DAY}(?: [\d:]{{8}}(?: \S+)?)?[-/, ]+{_YEAR}",
)
# 05/03/2023 and 5.3.23, where only the rest of the column can tell the day from the month.
UNORDERED = _START + r"(?<a>\d\d?)[-/.] ?(?<b>\d\d?)[-/.] ?(?<c>\d{4}|\d\d)(?:$|[^\d:])"
_ORDERS = {"dmy": ("c", "b", "a"), "mdy": ("c", "a", "b"), "ymd": ("a", "b", "c")}


def plausible(day: pl.Expr) -> pl.Expr:
    return day.is_between(EARLIEST, date(date.today().year + YEARS_AHEAD, 12, 31)) & ~day.is_in(PLACEHOLDERS)


def read_days(written: pl.Series, order: str | None = None) -> pl.Series:
    """The day of each text, or null. Dates such as 05/03/2023 are null without an `order`."""
    left = written.drop_nulls().unique().to_frame("written")
    found = []
    for step in range(len(SPELLINGS) + 3):
        days = left.with_columns(day=_reading(step, order))
        found.append(days.drop_nulls("day"))
        left = days.filter(pl.col("day").is_null())
        if left.is_empty():
            break
    known = pl.concat(found)
    return written.replace_strict(known["written"], known["day"], default=None, return_dtype=pl.Date)


def _reading(step: int, order: str | None) -> pl.Expr:
    """The ways to read a date, the cheapest first."""
    if step == 0:
        return pl.col("written").str.extract(r"^(\d{4}-\d\d-\d\d)(?:$|\D)").str.to_date("%F", strict=False)
    text = _tidy(pl.col("written"))
    if step <= len(SPELLINGS):
        return _day(text.str.extract_groups(SPELLINGS[step - 1]), "y", "m", "d")
    if step == len(SPELLINGS) + 1:
        return _counted_day(text)
    return _day(text.str.extract_groups(UNORDERED), *_ORDERS[order]) if order else pl.lit(None, pl.Date)


def _tidy(text: pl.Expr) -> pl.Expr:
    return text.str.slice(0, 100).str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")


def _day(groups: pl.Expr, year: str, month: str, day: str) -> pl.Expr:
    years = groups.struct[year].cast(pl.Int32, strict=False)
    century = (
        pl.when(groups.struct[year].str.len_chars() > 2).then(0).when(years < 69).then(2000).otherwise(1900)
    )
    months = groups.struct[month].replace_strict(MONTHS, default=None, return_dtype=pl.Int32)
    days = pl.when(groups.struct[day].str.len_chars() <= 2).then(groups.struct[day])
    return pl.format("{}-{}-{}", years + century, months, days).str.to_date("%Y-%m-%d", strict=False)


def _counted_day(text: pl.Expr) -> pl.Expr:
    """Excel's days, and Unix time in seconds down to nanoseconds, told apart by their size."""
    # 1.68E+09 is what a spreadsheet leaves of a Unix time: the day is lost.
    number = text.str.extract(r"^(\d+(?:[.,]\d+)?|\d\.\d{6,}e\+?\d+)$").str.replace(",", ".")
    number = number.cast(pl.Float64, strict=False)
    days = pl.when(number == 0).then(0).when(number.is_between(10_000, 99_999)).then(number - 25_569)
    for unit in (1, 1e3, 1e6, 1e9):
        days = days.when(number.is_between(3e8 * unit, 1e10 * unit)).then(number / unit / 86_400)
    hours = (text + "00").str.to_datetime("%Y%m%d%H%M", strict=False)
    is_hour = text.str.contains(r"^(19|20)\d{8}$") & hours.is_not_null()
    all_hours = (is_hour | (text.str.len_chars() != 10)).all()
    return (
        pl.when(is_hour & all_hours)
        .then(hours.dt.date())
        .otherwise(days.floor().cast(pl.Int32).cast(pl.Date))
    )


def possible_orders(written: pl.Series) -> pl.DataFrame:
    """Each text's day under each order, as columns dmy, mdy and ymd. Null where it has none."""
    groups = written.to_frame("written").select(_tidy(pl.col("written")).str.extract_groups(UNORDERED))
    return groups.select(**{order: _day(pl.col("written"), *places) for order, places in _ORDERS.items()})


def ambiguous(file: str, line: int, written: str) -> InputError:
    return InputError(
        f"{file}, line {line}: the dates do not show which part of {written[:40]!r} is the day. "
        "Say so with --date-order dmy, mdy or ymd."
    )
