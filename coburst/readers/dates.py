"""The day of a story, from a date as people write it. The day as written stays, whatever the time zone."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

import polars as pl

from coburst.errors import InputError
from coburst.files.columns import LINE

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
_START = r"(?:^|[^\d:./-]|\D:)"
SPELLINGS = (
    r"^(?<y>(?:19|20)\d\d)(?<m>\d\d)(?<d>\d\d)(?:$|\.0+$|[t _+z-]|\d{4}$|\d{6}$)",
    rf"{_START}{_DAY}(?: of)?[-/. ]*{_MONTH}[-/, ]*(?<y>\d{{4}})(?:$|\D)",
    rf"\b{_MONTH}[-/ ]*{_DAY}(?: [\d:]{{8}}(?: \S+)?)?[-/, ]+(?<y>\d{{4}})(?:$|\D)",
    rf"{_START}(?<y>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?:$|\D)",
    r"(?:^|[^\d./-])(?<y>\d{4}) ?[-/.年] ?(?<m>\d\d?) ?[-/.月] ?(?<d>\d\d?)(?:$|\D)",
    # Excel's 05-Mar-23 and RFC 822's 5 Mar 23 10:00, but not the hour in "5 March 10 am".
    rf"{_START}{_DAY}[-/ ]?{_MONTH}[-/ ]?(?<y>\d\d)(?:$| \d\d?:)",
)
# 05/03/2023 and 5.3.23, where only the rest of the column can tell the day from the month.
UNORDERED = _START + r"(?<a>\d\d?)[-/.] ?(?<b>\d\d?)[-/.] ?(?<c>\d{4}|\d\d)(?:$|[^\d:])"
ORDERS = {"dmy": ("c", "b", "a"), "mdy": ("c", "a", "b"), "ymd": ("a", "b", "c")}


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
    return _day(text.str.extract_groups(UNORDERED), *ORDERS[order]) if order else pl.lit(None, pl.Date)


def _tidy(text: pl.Expr) -> pl.Expr:
    return text.str.slice(0, 100).str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")


def _day(groups: pl.Expr, year: str, month: str, day: str) -> pl.Expr:
    years = groups.struct[year].cast(pl.Int32, strict=False)
    century = (
        pl.when(groups.struct[year].str.len_chars() > 2).then(0).when(years < 69).then(2000).otherwise(1900)
    )
    months = groups.struct[month].replace_strict(MONTHS, default=None, return_dtype=pl.Int32)
    whole = (groups.struct[year].str.len_chars() > 1) & (groups.struct[day].str.len_chars() <= 2)
    days = pl.when(whole).then(groups.struct[day])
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


def dated(batches: Iterable[pl.DataFrame], order: str | None) -> Iterator[pl.DataFrame]:
    """Turn `date` into days, keeping its text as `written`.

    Without an `order`, batches wait until a file's other dates show how it means 05/03/2023.
    """
    waiting: list[pl.DataFrame] = []
    orders: dict[str, set[str]] = {}
    for batch in batches:
        batch = batch.with_columns(written="date", date=read_days(batch["date"], order))
        if not order and batch["date"].null_count() > batch["written"].null_count():
            groups = _tidy(pl.when(pl.col("date").is_null()).then("written")).str.extract_groups(UNORDERED)
            batch = batch.with_columns(groups=groups).with_columns(
                **{name: _day(pl.col("groups"), *places) for name, places in ORDERS.items()}
            )
            for file, line, written, *days in _readings(batch):
                possible = {name for name, day in zip(ORDERS, days, strict=True) if day}
                orders[file] = orders.get(file, possible) & possible
                if not orders[file]:
                    raise _ambiguous(file, line, written)
        waiting.append(batch)
        if all(len(possible) == 1 for possible in orders.values()):
            yield from (_in_order(rows, orders) for rows in waiting)
            waiting = []
    yield from [_in_order(rows, orders) for rows in waiting]


def _readings(rows: pl.DataFrame) -> list[tuple[Any, ...]]:
    """File, line, text and the day under each order, for each different date that needs an order."""
    rows = rows.select("_file", LINE, "written", *ORDERS).filter(pl.coalesce(*ORDERS).is_not_null())
    return rows.unique(["_file", *ORDERS], keep="first", maintain_order=True).rows()


def _in_order(rows: pl.DataFrame, orders: dict[str, set[str]]) -> pl.DataFrame:
    if "groups" not in rows.columns:
        return rows
    for file, line, written, *days in _readings(rows):
        if len({day for name, day in zip(ORDERS, days, strict=True) if name in orders[file]}) > 1:
            raise _ambiguous(file, line, written)
    files = {name: [file for file in orders if name in orders[file]] for name in ORDERS}
    readings = (pl.when(pl.col("_file").is_in(files[name])).then(name) for name in ORDERS if files[name])
    return rows.with_columns(pl.coalesce("date", *readings))


def _ambiguous(file: str, line: int, written: str) -> InputError:
    return InputError(
        f"{file}, line {line}: the dates do not show which part of {written[:40]!r} is the day. "
        "Say so with --date-order dmy, mdy or ymd."
    )
