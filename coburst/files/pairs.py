"""Two-column files, with or without a header: lexicons, answer keys and sentence pairs."""

import logging
from collections.abc import Iterator, Sequence

import polars as pl

from coburst.errors import InputError
from coburst.files.columns import column_key
from coburst.files.rows import HEAD_ROWS, Row, delimited_rows, sheets
from coburst.files.streams import FilePath, Source
from coburst.files.tables import table_format, tables, whole_table

log = logging.getLogger("coburst")

SEPARATORS = ("\t", "|||", ",", ";", "|", " ")
SOURCES = ("source", "src", "source_term", "source_text", "term", "word", "headword", "原文", "术语", "術語")
TARGETS = (
    "target",
    "tgt",
    "trg",
    "target_term",
    "target_text",
    "translation",
    "answer",
    "answers",
    "译文",
    "譯文",
)
LANGUAGES = ("zh", "zh_cn", "zh_tw", "zh_hans", "zh_hant", "chinese", "中文", "hi", "hindi")
ENGLISH = ("en", "en_us", "en_gb", "english", "英文")
NAMES = frozenset(SOURCES + TARGETS + LANGUAGES + ENGLISH)


def read_pairs(path: FilePath, encoding: str | None = None, *, keep_incomplete: bool = False) -> pl.DataFrame:
    """Columns `line`, `source`, `target`, and `rest`, the list of a row's other cells.

    A row with one side empty is reported and left out, unless `keep_incomplete`.
    """
    file = Source(path, encoding)
    pairs = [pair for rows in _row_sets(file) for pair in _pairs(rows)]
    schema = pl.Schema(
        {"line": pl.Int64(), "source": pl.String(), "target": pl.String(), "rest": pl.String()}
    )
    frame = pl.DataFrame(pairs, schema, orient="row")
    frame = frame.with_columns(pl.col("rest").str.split("\x1f").fill_null([]))
    complete = (pl.col("source") != "") & (pl.col("target") != "")
    lines = frame.filter(~complete)["line"]
    if len(lines) == frame.height > 0:
        raise InputError(f"{file.name} has no pairs. Put two columns on each line, with a tab between them.")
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
        yield list(delimited_rows(file, NAMES, SEPARATORS))


def _sides(cells: Sequence[str]) -> tuple[int, int] | None:
    """The places of the source and the target, if this row is a header."""
    keys = [column_key(cell[:100]) for cell in cells]
    source = next((keys.index(name) for name in SOURCES + LANGUAGES if name in keys), None)
    target = next((keys.index(name) for name in TARGETS + ENGLISH if name in keys), None)
    if source is None or target is None:
        return None
    # "英文, English" and "原文, source" are entries of a lexicon, so a header keeps to one script.
    return (source, target) if keys[source].isascii() == keys[target].isascii() else None


def _pairs(rows: list[Row]) -> Iterator[tuple[int, str, str, str | None]]:
    headers = (
        (place + 1, sides) for place, (_, cells) in enumerate(rows[:HEAD_ROWS]) if (sides := _sides(cells))
    )
    margin = min(
        (next(i for i, cell in enumerate(cells) if cell.strip()) for _, cells in rows if any(cells)),
        default=0,
    )
    start, sides = next(headers, (0, (margin, margin + 1)))
    for line, row in rows[start:]:
        cells = [cell.strip() for cell in row] + [""] * (max(sides) + 1 - len(row))
        source, target = cells[sides[0]], cells[sides[1]]
        if (target or not source.startswith("#")) and not (start and row == rows[start - 1][1]):
            rest = [cell for place, cell in enumerate(cells) if place not in sides and place >= margin]
            yield line, source, target, "\x1f".join(rest) if rest else None
