"""Rows of cells from delimited text, and the header among them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import polars as pl

from coburst.errors import InputError
from coburst.escaping import FORMULA
from coburst.readers.files.columns import BATCH_CHARACTERS, BATCH_ROWS, column_key, table
from coburst.readers.files.source import MAX_LINE_BYTES, Source

Row = tuple[int, Sequence[str]]
SEPARATORS = ("\t", ",", ";", "|")
HEAD_ROWS = 50
MAX_COLUMNS = 1000
# Exports put an apostrophe before text that a spreadsheet would run as a formula.
_ESCAPED = re.compile("'" + FORMULA)

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))


def delimited_rows(
    source: Source, names: Collection[str], separators: Sequence[str] = SEPARATORS, *, mend: bool = False
) -> Iterator[Row]:
    """The rows that hold anything, cut at the separator that finds the most `names`, or the evenest rows."""
    lines = source.lines()
    head = list(islice(lines, 2000))
    sample = list(islice(filter(str.strip, head), HEAD_ROWS))
    separator = max(separators, key=lambda separator: _fit(sample, separator, names))
    quoted = separator in SEPARATORS and (separator != "\t" or _quotes_pair_up(head))
    lines = mended_lines(chain(head, lines), separator) if mend else chain(head, lines)
    for number, cells in _split(source.name, lines, separator, quoted):
        if any(map(str.strip, cells)):
            cells = [cell[1:] if cell[:1] == "'" and _ESCAPED.match(cell) else cell for cell in cells]
            yield number, [cell.replace("_", " ") for cell in cells] if separator == " " else cells


def mended_lines(lines: Iterator[str], separator: str) -> Iterator[str]:
    """Join the halves of a pair that a stray \\r has cut, in a file whose other lines end with \\n."""
    head = list(islice(lines, HEAD_ROWS))
    has_line_feeds = 2 * sum(line.endswith("\n") for line in head) >= len(head)
    held = ""
    for line in chain(head, lines):
        if has_line_feeds and held.endswith("\r") and not (separator in held and separator in line):
            held = f"{held[:-1]} {line}"
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _fit(sample: list[str], separator: str, names: Collection[str]) -> tuple[int, bool, int]:
    if separator in SEPARATORS:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    else:
        rows = [line.strip().split(separator) for line in sample]
    rows = [row for row in rows if len(row) > 1]
    if separator == " ":  # it cuts any sentence, so it only counts where it mostly leaves pairs
        rows = [row for row in rows if len(row) == 2]
        rows = rows if 2 * len(rows) >= len(sample) else []
    named = max((_named(row, names) for row in rows), default=0)
    # Prose is full of commas but holds no tabs.
    unmistakable = separator in ("\t", "|||") and 2 * len(rows) > len(sample)
    return named if named > 1 else 0, unmistakable, max(Counter(map(len, rows)).values(), default=0)


def _named(cells: Sequence[str], names: Collection[str]) -> int:
    return len({key for cell in cells if len(cell) < 100 and (key := column_key(cell)) in names})


def _quotes_pair_up(lines: list[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file. Most scripts do not, and then a quote is only a quote."""
    reader = csv.reader(lines, delimiter="\t", strict=True)
    with suppress(csv.Error):
        for _ in reader:
            pass
        return True
    return reader.line_num == len(lines)


def _split(name: str, lines: Iterator[str], separator: str, quoted: bool) -> Iterator[Row]:
    number = 1
    held: list[str] = []

    def holding() -> Iterator[str]:
        for line in lines:
            held.append(line)
            yield line

    try:
        reader = (
            csv.reader(holding(), delimiter=separator, strict=True, skipinitialspace=True) if quoted else ()
        )
        for cells in reader:
            if separator == "\t" and len(held) > 1 and all(0 < x.count("\t") == len(cells) - 1 for x in held):
                break  # whole rows, between two stray quotes
            yield number, cells
            number += len(held)
            held.clear()
    except csv.Error:
        if separator != "\t":
            raise InputError(
                f'{name}, line {number}: a quote is not closed, or one inside a cell is not doubled ("").'
            ) from None
    for later, line in enumerate(chain(held, lines), number):
        yield later, line.split(maxsplit=1) if separator == " " else line.rstrip("\r\n").split(separator)


def find_header(head: Sequence[Row], names: Collection[str]) -> int:
    """The place of the row with the most `names`, or else of the first row as full as the rest."""
    named = [_named(cells, names) for _, cells in head]
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    if max(named) > 1:
        return named.index(max(named))
    usual = sorted(filled)[len(filled) // 2]
    return next(place for place, count in enumerate(filled) if count >= usual)


def row_tables(name: str, rows: Iterator[Row], names: Collection[str]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in batches."""
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    place = find_header(head, names)
    header = head[place][1]
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{name} has more than {MAX_COLUMNS:,} columns, which is the limit.")
    batch: list[Row] = []
    size = 0
    for row in chain(head[place + 1 :], rows):
        if size > BATCH_CHARACTERS or len(batch) == BATCH_ROWS:
            yield _table(header, batch)
            batch, size = [], 0
        if row[1] != header:  # files joined end to end repeat it
            batch.append(row)
            size += sum(map(len, row[1])) + len(header)
    yield _table(header, batch)


def _table(header: Sequence[str], rows: list[Row]) -> pl.DataFrame:
    width = len(header)
    problems = {
        line: "more cells than the header has" for line, cells in rows if "".join(cells[width:]).strip()
    }
    columns = [
        pl.Series(str(place), [cells[place] if place < len(cells) else None for _, cells in rows], pl.String)
        for place in range(width)
    ]
    return table(pl.DataFrame(columns), header, [line for line, _ in rows], problems)
