"""Which of a table's columns hold each field of a story."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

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


@lru_cache(maxsize=64)
def _layout(columns: tuple[str, ...], options: ReadOptions) -> dict[str, list[str]]:
    """The columns that may hold each field, best first: those with its usual names, and then the others."""
    chosen = {field: column_key(getattr(options, f"{field}_column", None) or "") for field in FURTHER_NAMES}
    usual = {field: _candidates(field, options) for field in USUAL_NAMES}
    wrappers = _wrappers(columns)
    free = [name for name in columns if name not in {*wrappers, *chosen.values(), LINE, PROBLEM, FEED}]
    unusual = [name for name in free if not any(name in names for names in usual.values())]
    layout = {}
    for field in FURTHER_NAMES:
        layout[field] = [name for name in usual.get(field, ()) if name in columns and name not in wrappers]
        if chosen[field] or field == "id":
            layout[field] += [name for name in free if column_key(name.replace(INSIDE, ".")) == chosen[field]]
        else:
            names = free if field == "time" else unusual
            ranks = {name: rank for name in names if (rank := _rank(name, field, wrappers))}
            layout[field] += sorted(ranks, key=ranks.__getitem__)
    return layout


def _wrappers(columns: tuple[str, ...]) -> set[str]:
    """The objects that hold a whole story, and so are no field of it, as Elasticsearch's `_source` does.

    One with a name from `WRAPPERS` needs a title or a date. Any other needs a date and words, and no
    date outside it.
    """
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
    layout = _layout(tuple(columns), options)
    has = f"Its columns are: {listing(columns)}."
    for field in USUAL_NAMES:
        if (chosen := getattr(options, f"{field}_column")) and not layout[field]:
            return InputError(f"{file} has no column {chosen!r}, which --{field}-column names. {has}")
    if not layout["date"]:
        return InputError(f"{file} has no date column. Name it with --date-column. {has}")
    if not layout["title"] and not layout["text"]:
        return InputError(f"{file} has no title or text. Use --title-column and --text-column. {has}")
    return None


def overlooked(columns: list[str], options: ReadOptions) -> str | None:
    """A notice, if the title or the text may be in a column whose name is not a usual one."""
    layout = _layout(tuple(columns), options)
    for field in ("title", "text"):
        if layout[field]:
            continue
        used = known_names(options).union({LINE, PROBLEM, FEED}, _wrappers(tuple(columns)), *layout.values())
        if others := [name for name in columns if name not in used]:
            return f"no {field} column. If it is among {listing(others)}, name it with --{field}-column."
    return None


def field_columns(table: pl.DataFrame, options: ReadOptions) -> pl.DataFrame:
    """The columns of each field, named "title 0", "title 1" and so on, so that files can be joined."""
    layout = _layout(tuple(table.columns), options)
    found = {field: [table[name] for name in names] for field, names in layout.items()}
    # trafilatura calls the address "source".
    if "source" in layout["source"] and "url" not in table.columns and not options.url_column:
        found["url"].insert(0, table["source"].str.extract("(?s)^(https?://.*)"))
    numbered = [column.alias(f"{field} {n}") for field in found for n, column in enumerate(found[field])]
    return pl.DataFrame([*(column for column in table if column.name in (LINE, PROBLEM, FEED)), *numbered])


def story_fields(table: pl.DataFrame) -> pl.DataFrame:
    """From `field_columns` to one text column for each field, null where a row has no value."""
    fields = {}
    for field in FURTHER_NAMES:
        cells = [pl.col(name).str.strip_chars() for name in table.columns if name.startswith(f"{field} ")]
        values = [pl.when(~cell.is_in(NOTHING)).then(cell) for cell in cells]
        fields[field] = pl.coalesce(*values, pl.lit(None, pl.String))
    fields["time"] = pl.when(fields["time"] != fields["date"]).then(fields["time"])
    fields[FEED] = pl.col(FEED).fill_null(False) if FEED in table.columns else pl.lit(False)
    return table.lazy().select("_file", LINE, PROBLEM, **fields).collect()
