"""The day of a story, from a date as people write it. The day as written stays, whatever the time zone."""

import logging
from collections.abc import Iterable, Iterator
from datetime import date

import polars as pl

from coburst.errors import InputError
from coburst.readers.calendar_words import english_months
from coburst.readers.date_order import OrderClues, Unordered
from coburst.readers.date_text import DAY_SECONDS, EXCEL_1970, is_excel_day, number, tidy, unix_seconds
from coburst.readers.files.columns import LINE
from coburst.readers.named_dates import Readings, named_date
from coburst.readers.times import read_times

log = logging.getLogger("coburst")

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

_MONTH = r"(?<m>MONTH)\.?"
_DAY = r"(?<d>\d\d?)(?:st|nd|rd|th)?"
_START = r"(?:^|[^\d:./-]|\D:)"
# MONTH stands for the English names.
SPELLINGS = (
    r"^(?<y>(?:19|20)\d\d)(?<m>\d\d)(?<d>\d\d)(?:$|\.0+$|[t _+z-]|\d{4}$|\d{6}$)",
    rf"{_START}{_DAY}(?: of)?[-/. ]*{_MONTH}[-/, ]*(?<y>\d{{4}})(?:$|\D)",
    rf"\b{_MONTH}[-/ ]*{_DAY}(?: [\d:]{{8}}(?: \S+)?)?[-/, ]+(?<y>\d{{4}})(?:$|\D)",
    rf"{_START}(?<y>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?:$|\D)",
    r"(?:^|[^\d./-])(?<y>\d{4}) ?[-/.年년] ?(?<m>\d\d?) ?[-/.月월] ?(?<d>\d\d?)(?:$|\D)",
    # Excel's 05-Mar-23 and RFC 822's 5 Mar 23 10:00, but not the hour in "5 March 10 am".
    rf"{_START}{_DAY}[-/ ]?{_MONTH}[-/ ]?(?<y>\d\d)(?:$| \d\d?:)",
)
# 05/03/2023 and 5.3.23, where only the rest of the column can tell the day from the month.
UNORDERED = _START + r"(?<a>\d\d?)[-/.] ?(?<b>\d\d?)[-/.] ?(?<c>\d{4}|\d\d)(?:$|[^\d:])"
ORDERS = {"dmy": ("c", "b", "a"), "mdy": ("c", "a", "b"), "ymd": ("a", "b", "c")}
_MIDNIGHT = "00:00:00"
# Fewer characters than this do not tell one language from its neighbour.
_FEWEST_TO_RECOGNISE = 60


def plausible(day: pl.Expr) -> pl.Expr:
    return day.is_between(EARLIEST, date(date.today().year + YEARS_AHEAD, 12, 31)) & ~day.is_in(PLACEHOLDERS)


def read_days(written: pl.Series, order: str | None = None) -> pl.Series:
    """The day of each text, or null. Dates such as 05/03/2023 are null without an `order`."""
    left = written.drop_nulls().unique().to_frame("written")
    found = []
    for step, reading in enumerate(_ways_to_read(order)):
        if step == 1:
            left = left.with_columns(text=tidy(pl.col("written")))
        days = left.with_columns(day=reading)
        found.append(days.select("written", "day").drop_nulls())
        left = days.filter(pl.col("day").is_null())
        if left.is_empty():
            break
    known = pl.concat(found)
    return written.replace_strict(known["written"], known["day"], default=None, return_dtype=pl.Date)


def _ways_to_read(order: str | None) -> Iterator[pl.Expr]:
    """The cheapest first. All but the first read the tidied `text`."""
    yield pl.col("written").str.extract(r"^(\d{4}-\d\d-\d\d)(?:$|\D)").str.to_date("%F", strict=False)
    text = pl.col("text")
    for spelling in SPELLINGS:
        groups = text.str.extract_groups(spelling.replace("MONTH", "|".join(english_months())))
        yield _day(groups, "y", "m", "d")
    yield _counted_day(text)
    yield _with_name(text).map_batches(_named_days, pl.Date)
    if order:
        yield _day(text.str.extract_groups(UNORDERED), *ORDERS[order])


def _day(groups: pl.Expr, year: str, month: str, day: str) -> pl.Expr:
    years = groups.struct[year].cast(pl.Int32, strict=False)
    century = (
        pl.when(groups.struct[year].str.len_chars() > 2).then(0).when(years < 69).then(2000).otherwise(1900)
    )
    months = groups.struct[month].replace({name: str(n) for name, n in english_months().items()})
    whole = (groups.struct[year].str.len_chars() > 1) & (groups.struct[day].str.len_chars() <= 2)
    days = pl.when(whole).then(groups.struct[day])
    return pl.format("{}-{}-{}", years + century, months, days).str.to_date("%Y-%m-%d", strict=False)


def _counted_day(text: pl.Expr) -> pl.Expr:
    """Excel's days, Unix time, and hours such as 2023030509, which look like Unix time."""
    count = number(text)
    days = pl.when(count == 0).then(0).when(is_excel_day(count)).then(count - EXCEL_1970)
    counted = days.otherwise(unix_seconds(count) / DAY_SECONDS).floor().cast(pl.Int32).cast(pl.Date)
    hours = (text + "00").str.to_datetime("%Y%m%d%H%M", strict=False)
    is_hour = text.str.contains(r"^(19|20)\d{8}$") & hours.is_not_null()
    all_hours = (is_hour | (text.str.len_chars() != 10)).all()
    return pl.when(is_hour & all_hours).then(hours.dt.date()).otherwise(counted)


def _with_name(text: pl.Expr) -> pl.Expr:
    """Null for a text that can name no month, such as "3/5/23 9:00 pm", which spares loading the names."""
    has_year = text.str.replace(UNORDERED, " ").str.contains(r"(^|[^\d+-])\d{4}(\D|$)")
    return pl.when(text.str.contains(r"\pL"), has_year | ~text.str.contains(UNORDERED)).then(text)


def _named_days(texts: pl.Series) -> pl.Series:
    return pl.Series([_only_day(named_date(text)) if text else None for text in texts], dtype=pl.Date)


def _only_day(readings: Readings, languages: set[str] | None = None) -> date | None:
    days = {day for language, day in readings if languages is None or language in languages}
    return days.pop() if len(days) == 1 else None


def dated(batches: Iterable[pl.DataFrame], order: str | None) -> Iterator[pl.DataFrame]:
    """Turn `date` into days, keeping its text as `written`, and `time` into times of day.

    Without an `order`, batches wait until a file's other dates show how it means 05/03/2023.
    """
    waiting: list[pl.DataFrame] = []
    files: dict[str, OrderClues] = {}
    for batch in batches:
        batch = batch.with_columns(written="date", date=read_days(batch["date"], order))
        if _has_unread(batch):
            batch = _in_own_language(batch)
        if not order and _has_unread(batch):
            groups = tidy(pl.when(pl.col("date").is_null()).then("written")).str.extract_groups(UNORDERED)
            batch = batch.with_columns(groups=groups).with_columns(
                **{name: _day(pl.col("groups"), *places) for name, places in ORDERS.items()}
            )
            for file, dates in _unordered(batch).items():
                files.setdefault(file, OrderClues(file)).add(dates)
        waiting.append(batch)
        if all(len(clues.orders) == 1 for clues in files.values()):
            yield from [_timed(_in_order(rows, files)) for rows in waiting]
            waiting = []
    yield from [_timed(_in_order(rows, files)) for rows in waiting]


def _has_unread(rows: pl.DataFrame) -> bool:
    return rows["date"].null_count() > rows["written"].null_count()


def _in_own_language(rows: pl.DataFrame) -> pl.DataFrame:
    """Read the months that differ by language: listopad is November in Polish, and October in Croatian."""
    named = rows.with_row_index().with_columns(named=_with_name(tidy(pl.col("written")))).drop_nulls("named")
    unread = named.filter(pl.col("date").is_null())
    days = rows["date"].clone()
    for (file,), part in unread.group_by("_file", maintain_order=True):
        doubtful = [
            row for row in part.select("index", LINE, "written", "named").rows() if named_date(row[3])
        ]
        if not doubtful:
            continue
        languages = _languages(named.filter(pl.col("_file") == file), [row[3] for row in doubtful])
        settled = [_only_day(named_date(row[3]), languages) for row in doubtful]
        if None in settled:
            _, line, written, _ = doubtful[settled.index(None)]
            raise InputError(
                f"{file}, line {line}: the month in {written[:40]!r} differs from language to language, "
                "and the file does not show which is meant. Write its dates as 2023-03-05."
            )
        days.scatter([row[0] for row in doubtful], pl.Series(settled, dtype=pl.Date))
    return rows.with_columns(days)


def _languages(rows: pl.DataFrame, doubtful: list[str]) -> set[str]:
    """Those that have all the month names of a file. If that leaves doubt, the language of its stories."""
    from coburst.languages.recognise import recognise

    each = [{language for language, _ in named_date(text)} for text in rows["named"].unique()]
    languages = set.intersection(*filter(None, each))
    if all(_only_day(named_date(text), languages) for text in doubtful):
        return languages
    texts = rows.select(
        pl.concat_str("title", pl.col("text").str.slice(0, 300), separator=" ", ignore_nulls=True)
    )
    if texts.to_series().str.len_chars().sum() < _FEWEST_TO_RECOGNISE:
        return set()
    language = recognise(texts.to_series())
    if language in languages:
        log.warning(
            "%s: its months are read in '%s', the language of its stories.", rows["_file"][0], language
        )
    return languages & {language}


def _unordered(rows: pl.DataFrame) -> dict[str, list[Unordered]]:
    """Each file's different dates that need an order."""
    rows = rows.select("_file", LINE, "written", *ORDERS).filter(pl.coalesce(*ORDERS).is_not_null())
    files: dict[str, list[Unordered]] = {}
    for file, line, written, *days in rows.unique(
        ["_file", *ORDERS], keep="first", maintain_order=True
    ).rows():
        readings = {order: day for order, day in zip(ORDERS, days, strict=True) if day}
        files.setdefault(file, []).append(Unordered(line, written, readings))
    return files


def _in_order(rows: pl.DataFrame, files: dict[str, OrderClues]) -> pl.DataFrame:
    if "groups" not in rows.columns:
        return rows
    orders = {
        file: files[file].settle() for file in rows["_file"].unique(maintain_order=True) if file in files
    }
    order = pl.col("_file").replace_strict(orders, default=None, return_dtype=pl.String)
    return rows.with_columns(pl.coalesce("date", *(pl.when(order == name).then(name) for name in ORDERS)))


def _timed(rows: pl.DataFrame) -> pl.DataFrame:
    """The time in the date comes first, and then the one in a column of its own."""
    written = pl.col("written")
    # 2023030509 was read as an hour, not as Unix time, if it starts with its day.
    is_hour = (written.str.len_bytes() == 10) & written.str.contains(r"^(19|20)\d{8}$")
    if rows.select(is_hour.any()).item():
        is_hour &= written.str.starts_with(pl.col("date").dt.to_string("%Y%m%d"))
        written = pl.when(is_hour).then(written + "00").otherwise(written)
    times = pl.col("in_date")
    rows = rows.with_columns(in_date=read_times(rows.select(written).to_series()))
    if rows["time"].count():
        # A column of times may hold whole dates, such as when a story was fetched.
        day = pl.lit(read_days(rows["time"]))
        apart = pl.when(~plausible(day).fill_null(False) | (day == pl.col("date"))).then(
            read_times(rows["time"])
        )
        times = pl.coalesce(pl.when(~times.str.starts_with(_MIDNIGHT)).then(times), apart, times)
    rows = rows.with_columns(time=times).drop("in_date")
    is_midnight = pl.col("time").str.starts_with(_MIDNIGHT)
    if not rows.select(is_midnight.any()).item():
        return rows
    # Spreadsheets and data frames add a midnight to every bare date.
    return rows.with_columns(time=pl.when(~is_midnight.all().over("_file")).then("time"))
