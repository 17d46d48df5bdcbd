"""A table from a file in any of the formats that hold one."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

import polars as pl

from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.readers.files.columns import FEED, INSIDE, LINE, PROBLEM, column_key
from coburst.readers.files.records import json_lines_tables, json_tables, parquet_tables
from coburst.readers.files.rows import delimited_rows, row_tables
from coburst.readers.files.source import Source
from coburst.readers.files.workbooks import sheets


def table_format(source: Source) -> str:
    """What the content shows, since standard input has no name and names mislead."""
    if source.head.startswith(b"PK\x03\x04") or source.suffix == "xlsx":
        return "xlsx"
    if source.head.startswith(b"PAR1") or source.suffix == "parquet":
        return "parquet"
    if source.head.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")):
        raise InputError(
            f"{source.name} is in a format that coburst does not read. Unpack it, or save it as CSV."
        )
    if source.suffix in ("csv", "tsv"):
        return source.suffix
    if re.match(r"\[\s*[{\[\]]|\{\s*[\r\n]", source.start):
        return "json"
    if source.suffix in ("jsonl", "ndjson"):
        return "jsonl"
    if source.start.startswith("{"):
        return "jsonl" if re.search(rb"\}\s*[\r\n]\{", source.head.replace(b"\0", b"")) else "json"
    return "json" if source.suffix == "json" else "csv"


def tables(source: Source, format: str, names: Collection[str]) -> Iterator[pl.DataFrame]:
    """The file in batches of text cells. `names` are the columns hoped for, which help to find the header."""
    if format == "jsonl":
        yield from json_lines_tables(source, names)
    elif format == "json":
        yield from json_tables(source, names)
    elif format == "parquet":
        yield from parquet_tables(source)
    elif format == "xlsx":
        parts = [list(row_tables(source.name, rows, names)) for rows in sheets(source)]
        parts = [sheet for sheet in parts if sheet]
        # A sheet of notes beside the data is no part of it.
        wanted = [sheet for sheet in parts if len(set(sheet[0].columns).intersection(names)) > 1]
        yield from chain.from_iterable(wanted or parts[:1])
    else:
        yield from row_tables(source.name, delimited_rows(source, names), names)


def read_table(
    path: FilePath, encoding: str | None = None, *, required: Collection[str] = ()
) -> pl.DataFrame:
    """CSV, TSV, XLSX, Parquet, JSON or JSON Lines as trimmed text cells, "" where empty.

    Column names are in lower case with underscores, and `line` says where each row was.
    """
    source = Source(path, encoding)
    names = [column_key(name) for name in required]
    parts = list(tables(source, table_format(source), names))
    if not parts:
        return pl.DataFrame(schema={"line": pl.Int64} | dict.fromkeys(names, pl.String))
    return whole_table(source.name, parts, names)


def whole_table(name: str, parts: list[pl.DataFrame], required: Collection[str]) -> pl.DataFrame:
    whole = pl.concat(parts, how="diagonal").select(pl.exclude(f"^.*{INSIDE}.*$"))
    for line, problem in whole.select(LINE, PROBLEM).drop_nulls().head(1).rows():
        raise InputError(f"{name}, line {line}: {problem}.")
    cells = whole.drop(LINE, PROBLEM)
    if missing := [column for column in required if column not in cells.columns]:
        raise InputError(f"{name} has no column {missing[0]}. Its columns are: {listing(cells.columns)}.")
    return whole.select(
        pl.col(LINE).alias("line"), pl.exclude(LINE, PROBLEM, "line").str.strip_chars().fill_null("")
    )


def listing(columns: list[str]) -> str:
    """Column names for a message, which a file without a header would otherwise flood."""
    shown = (column.replace(INSIDE, ".") for column in columns[:25] if column not in (LINE, PROBLEM, FEED))
    return ", ".join(repr(column[:30]) for column in shown) or "none"
