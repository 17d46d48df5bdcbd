"""Which of a table's columns hold each field of a story."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import polars as pl

from coburst.errors import InputError
from coburst.readers.column_names import FURTHER_NAMES, USUAL_NAMES, VALUE_KEYS, WRAPPERS
from coburst.readers.files.columns import FEED, INSIDE, LINE, PROBLEM, column_key
from coburst.readers.files.tables import listing
from coburst.readers.options import ReadOptions

# What Python, pandas and databases print for no value.
NOTHING = ["", "None", "null", "NULL", "nan", "NaN", "NaT", "<NA>", "N/A", "#N/A", "\\N"]


def _candidates(field: str, options: ReadOptions) -> list[str]:
    if chosen := getattr(options, f"{field}_column"):
        return [column_key(chosen)]
    taken = {column_key(getattr(options, f"{other}_column") or "") for other in ("date", "title", "text")}
    names = (spelling for name in USUAL_NAMES[field].split() for spelling in (name, name.replace("_", "")))
    return [name for name in dict.fromkeys(names) if name not in taken]


@lru_cache(maxsize=64)
def known_names(options: ReadOptions) -> frozenset[str]:
    usual = (name for field in USUAL_NAMES for name in _candidates(field, options))
    further = (name for field in USUAL_NAMES for name in FURTHER_NAMES[field].split())
    return frozenset(usual).union(*({name, _unaccented(name)} for name in map(column_key, further)))


def _unaccented(name: str) -> str:
    """Also without Turkish's dotless i, which capitals do not show."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)).replace("ı", "i")


def _bare(name: str) -> str:
    return _unaccented(name).replace("_", "")


@cache
def _ranks(field: str) -> dict[str, int]:
    """Inside an object, plain `body_text` comes before the `body` that has its HTML."""
    names = f"{'body_text' * (field == 'text')} {USUAL_NAMES.get(field, '')} {FURTHER_NAMES[field]}".split()
    return {name: rank for rank, name in enumerate(dict.fromkeys(_bare(column_key(name)) for name in names))}


class _Layout(NamedTuple):
    #: For each field, the columns that count after those with its usual names, best first.
    further: dict[str, list[str]]
    #: The objects that hold a story, and so are no field of it, even under a name such as `_source`.
    wrappers: set[str]


@lru_cache(maxsize=64)
def _layout(columns: tuple[str, ...], options: ReadOptions) -> _Layout:
    chosen = {field: column_key(getattr(options, f"{field}_column", None) or "") for field in FURTHER_NAMES}
    usual = {name for field in USUAL_NAMES for name in _candidates(field, options)}
    wrappers = _wrappers(columns)
    free = [name for name in columns if name not in {*wrappers, *chosen.values(), LINE, PROBLEM, FEED}]
    further = {}
    for field in FURTHER_NAMES:
        if chosen[field] or field == "id":
            further[field] = [name for name in free if column_key(name.replace(INSIDE, ".")) == chosen[field]]
        else:
            names = free if field == "time" else [name for name in free if name not in usual]
            ranks = {name: rank for name in names if (rank := _rank(name, field, wrappers))}
            further[field] = sorted(ranks, key=ranks.__getitem__)
    return _Layout(further, wrappers)


def _wrappers(columns: tuple[str, ...]) -> set[str]:
    """Those with a usual name and a title or date. Or any with a date and words, if no date is outside."""
    held: dict[str, set[str]] = defaultdict(set)
    for column in columns:
        path, _, name = column.rpartition(INSIDE)
        # "data" is the date in Portuguese, unless it is an object.
        if name != "data" or not any(other.startswith(column + INSIDE) for other in columns):
            held[path] |= {field for field in ("date", "title", "text") if _bare(name) in _ranks(field)}
    is_dated = "date" in held.pop("", ())
    return {
        path
        for path, fields in held.items()
        if (fields - {"text"} and all(part in WRAPPERS.split() for part in path.split(INSIDE)))
        or (not is_dated and "date" in fields and len(fields) > 1)
    }


def _rank(column: str, field: str, wrappers: set[str]) -> tuple[bool, int, int] | None:
    """How well a column suits a field, the least being the best. None if not at all."""
    ranks = _ranks(field)
    wrapper = max(
        (path + INSIDE for path in wrappers if column.startswith(path + INSIDE)), key=len, default=""
    )
    path = [_bare(part) for part in column.removeprefix(wrapper).split(INSIDE)]
    while len(path) > 1 and path[0] in WRAPPERS.split() and path[0] not in ranks:
        path.pop(0)
    name, *inner = path
    if name not in ranks:
        return None
    keys = [*VALUE_KEYS.split(), *ranks]
    if inner and (len(inner) > 1 or inner[0] not in keys):
        return None
    return INSIDE in column, ranks[name], keys.index(inner[0]) if inner else -1


def missing_column(file: str, columns: list[str], options: ReadOptions) -> InputError | None:
    """The error for a file that lacks a column that an option names, or that no story can do without."""
    found = _found(tuple(columns), options)
    has = f"Its columns are: {listing(columns)}."
    for field in USUAL_NAMES:
        if (chosen := getattr(options, f"{field}_column")) and field not in found:
            return InputError(f"{file} has no column {chosen!r}, which --{field}-column names. {has}")
    if "date" not in found:
        return InputError(f"{file} has no date column. Name it with --date-column. {has}")
    if not found & {"title", "text"}:
        return InputError(f"{file} has no title or text. Use --title-column and --text-column. {has}")
    return None


def overlooked(columns: list[str], options: ReadOptions) -> str | None:
    """A notice, if the title or the text may be in a column whose name is not a usual one."""
    further, wrappers = _layout(tuple(columns), options)
    used = known_names(options).union({LINE, PROBLEM, FEED}, wrappers, *further.values())
    others = [name for name in columns if name not in used]
    for field in ("title", "text"):
        if others and field not in _found(tuple(columns), options):
            return f"no {field} column. If it is among {listing(others)}, name it with --{field}-column."
    return None


@lru_cache(maxsize=64)
def _found(columns: tuple[str, ...], options: ReadOptions) -> set[str]:
    further, wrappers = _layout(columns, options)
    plain = set(columns) - wrappers
    return {
        field for field in USUAL_NAMES if further[field] or plain.intersection(_candidates(field, options))
    }


def field_columns(table: pl.DataFrame, options: ReadOptions) -> pl.DataFrame:
    """The columns that may hold a field, named so that tables of different files can be joined."""
    further, wrappers = _layout(tuple(table.columns), options)
    names = known_names(options) | {LINE, PROBLEM, FEED}
    usual = [column for column in table if column.name in names and column.name not in wrappers]
    others = [table[name].alias(f"{field} {n}") for field in further for n, name in enumerate(further[field])]
    return pl.DataFrame(usual + others)


def story_fields(table: pl.DataFrame, options: ReadOptions) -> pl.DataFrame:
    """From `field_columns` to one text column for each field, null where a row has no value."""
    columns = table.columns

    def first_value(names: Iterable[str]) -> pl.Expr:
        cells = [pl.col(name).str.strip_chars() for name in names if name in columns]
        values = [pl.when(~cell.is_in(NOTHING)).then(cell) for cell in cells]
        return pl.coalesce(*values, pl.lit(None, pl.String))

    if "source" in columns and "url" not in columns:  # trafilatura's name for the address
        table = table.with_columns(url=pl.when(pl.col("source").str.contains("^https?://")).then("source"))
        columns = table.columns
    usual = {field: _candidates(field, options) for field in USUAL_NAMES}
    further = {field: [f"{field} {n}" for n in range(len(columns))] for field in FURTHER_NAMES}
    fields = {field: first_value(usual.get(field, []) + further[field]) for field in FURTHER_NAMES}
    fields["time"] = pl.when(fields["time"] != fields["date"]).then(fields["time"])
    fields[FEED] = pl.col(FEED).fill_null(False) if FEED in columns else pl.lit(False)
    return table.lazy().select("_file", LINE, PROBLEM, **fields).collect()
