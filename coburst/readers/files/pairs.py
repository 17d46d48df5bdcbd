"""Two-column files, with or without a header: lexicons, answer keys and sentence pairs."""

import logging
import re
from collections.abc import Iterator, Sequence

import polars as pl

from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.readers.files.columns import column_key
from coburst.readers.files.rows import HEAD_ROWS, Row, delimited_rows
from coburst.readers.files.source import Source
from coburst.readers.files.tables import table_format, tables, whole_table
from coburst.readers.files.workbooks import sheets

log = logging.getLogger("coburst")

SEPARATORS = ("\t", "|||", ",", ";", "|", " ")
# What headers call the two sides, best first. "Source term" and "zh-CN" count by their first word.
SOURCES = ("source", "src", "原文", "zh", "chinese", "中文", "hi", "hindi", "term", "word", "术语", "術語")
TARGETS = (
    "target",
    "tgt",
    "trg",
    "译文",
    "譯文",
    "en",
    "english",
    "英文",
    "translation",
    "answer",
    "answers",
)
NAMES = frozenset(SOURCES + TARGETS)
# What pandas and R write above the names of the rows, at first and when the file is read and saved again.
_NO_NAME = re.compile(r"|Unnamed: [\d.]+|\.\.\.\d+|X(\.\d+)?")
_NUMBER = re.compile(r"[\d.]+([eE]\+?\d+)?")


def read_pairs(
    path: FilePath | Source, encoding: str | None = None, *, keep_incomplete: bool = False
) -> pl.DataFrame:
    """Columns `line`, `source`, `target`, and `rest`, the list of a row's other cells.

    A row with one side empty is reported and left out, unless `keep_incomplete`.
    """
    file = path if isinstance(path, Source) else Source(path, encoding)
    pairs = [pair for rows in _row_sets(file) for pair in _pairs(file.name, _without_row_names(rows))]
    schema = pl.Schema(
        {"line": pl.Int64(), "source": pl.String(), "target": pl.String(), "rest": pl.String()}
    )
    frame = pl.DataFrame(pairs, schema, orient="row")
    frame = frame.with_columns(pl.col("rest").str.split("\x1f").fill_null([]))
    complete = (pl.col("source") != "") & (pl.col("target") != "")
    lines = frame.filter(~complete)["line"]
    if len(lines) == frame.height > 0:
        raise InputError(f"{file.name} has no pairs. Give each row two columns: a source and a target.")
    if keep_incomplete or lines.is_empty():
        return frame
    shown = ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
    log.warning(
        "%s: skipped %d of %d rows for an empty side (line %s).", file.name, len(lines), len(frame), shown
    )
    return frame.filter(complete)


def _row_sets(file: Source) -> Iterator[list[Row]]:
    format = table_format(file)
    if format == "xlsx":
        yield from map(list, sheets(file))
    elif format == "parquet" or (format in ("json", "jsonl") and file.suffix != "txt"):
        if parts := list(tables(file, format, NAMES)):
            whole = whole_table(file.name, parts, ())
            rows: list[Row] = [(row[0], row[1:]) for row in whole.iter_rows()]
            header: list[Row] = [(0, whole.columns[1:])]
            yield header + rows if _sides(header[0][1]) else rows
    else:
        yield list(delimited_rows(file, NAMES, SEPARATORS, mend=True))


def _sides(cells: Sequence[str]) -> tuple[int, int] | None:
    """The places of the source and the target, if this row is a header."""
    keys = [column_key(cell[:100]) for cell in cells]
    words = [key.split("_")[0] if key.count("_") < 3 else "" for key in keys]
    source, target = (
        next((found.index(name) for name in names for found in (keys, words) if name in found), None)
        for names in (SOURCES, TARGETS)
    )
    return None if source is None or target is None else (source, target)


def _without_row_names(rows: list[Row]) -> list[Row]:
    """Drop the columns in which pandas, R or a spreadsheet has numbered the rows, and a header of no use."""
    margin = min((_indent(cells) for _, cells in rows), default=0)
    table: list[Row] = [(line, cells[margin:]) for line, cells in rows]
    # A title may stand above the table.
    top = next((place for place, (_, cells) in enumerate(table[:HEAD_ROWS]) if sum(map(bool, cells)) > 1), 0)
    if len(table) < top + 2:
        return rows
    line, first = table[top]
    body = [row for row in table[top + 1 :] if row[1] != first]
    if not body:
        return rows
    width = len(body[0][1])
    # R's write.table leaves out the header's cell above the row names.
    is_short = len(first) == width - 1 and all(len(cells) == width for _, cells in body)
    header = ["", *first] if is_short else first

    def names_rows(place: int) -> bool:
        column = [cells[place].strip() if place < len(cells) else "" for _, cells in body]
        is_unnamed = not is_short and _NO_NAME.fullmatch(header[place].strip())
        if all(map(str.isdecimal, column)):
            return bool(is_unnamed or is_short or len(body) > 1)
        is_numbered = 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) > len(column)
        return bool(is_unnamed and (is_numbered or (_sides(header) and all(column))))

    count = 0
    while count < min(len(header), width) - 2 and names_rows(count):
        count += 1
    sides = _sides(header)
    if not count or (sides and min(sides) < count):
        return rows
    kept = [(line, header), *body] if sides or header[0].strip().isdecimal() else body
    return [(line, cells[count:]) for line, cells in kept]


def _pairs(name: str, rows: list[Row]) -> Iterator[tuple[int, str, str, str | None]]:
    margin = min((_indent(cells) for _, cells in rows), default=0)
    header: Sequence[str] = ()
    sides = (margin, margin + 1)
    for place, (_, cells) in enumerate(rows[:HEAD_ROWS]):
        if found := _sides(cells):
            header, sides, rows = cells, found, rows[place + 1 :]
            break
        if place > 3 and all(len(row) > 1 and row[-1].strip() for _, row in rows[: place + 1]):
            break  # these are pairs, not a title, so a later "word, translation" is one too
    for line, row in rows:
        cells = [cell.strip() for cell in row] + [""] * (max(sides) + 1 - len(row))
        if header and any(cells[len(header) :]):
            raise InputError(
                f"{name}, line {line}: more cells than the header has. Quote those with a comma."
            )
        source, target = cells[sides[0]], cells[sides[1]]
        if row != header and (target or not source.startswith("#")):
            rest = [cell for place, cell in enumerate(cells) if place not in sides and place >= margin]
            yield line, source, target, "\x1f".join(rest) if rest else None


def _indent(cells: Sequence[str]) -> int:
    """The empty columns left of a table."""
    return next((place for place, cell in enumerate(cells) if cell.strip()), len(cells))
