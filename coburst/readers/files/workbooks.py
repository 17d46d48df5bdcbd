"""Rows of cells from XLSX workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from coburst.errors import InputError
from coburst.readers.files.rows import Row
from coburst.readers.files.source import MEGABYTE, Source, check_expansion

MAX_UNPACKED_BYTES = 512 * MEGABYTE
MAX_SHEET_CELLS = 30_000_000


def sheets(source: Source) -> Iterator[Iterator[Row]]:
    """The rows that hold anything, for each visible sheet."""
    import fastexcel

    data = source.whole()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(source.name, archive, len(data))
        workbook = fastexcel.read_excel(data)
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible":
                rows = enumerate(sheet.to_polars().fill_null("").iter_rows(), 1)
                yield (row for row in rows if any(map(str.strip, row[1])))
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{source.name} is damaged, or is not an XLSX workbook.") from error


def _check_size(name: str, archive: zipfile.ZipFile, packed: int) -> None:
    size = sum(part.file_size for part in archive.infolist())
    check_expansion(name, packed, size)
    parts = archive.namelist()
    if size <= MAX_UNPACKED_BYTES:
        strings = b"".join(archive.read(part) for part in parts if "sharedstrings" in part.lower())
        lengths = [len(string) for string in re.split(rb"<(?:\w+:)?si\b", strings)[1:]]
        for sheet in (archive.read(part) for part in parts if "worksheets/" in part):
            # A sheet is read as a full grid, so one stray cell in a far corner would fill the memory.
            if _span(sheet) > MAX_SHEET_CELLS:
                raise InputError(f"{name} has a sheet that spans more than {MAX_SHEET_CELLS:,} cells.")
            # And a text is stored once, but copied into every cell that shows it.
            uses = (int(use[1]) for use in re.finditer(rb'"s"[^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,9})', sheet))
            size += sum(lengths[use] for use in uses if use < len(lengths))
        size -= len(strings)
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Save it as CSV.")


def _span(sheet: bytes) -> int:
    height, columns = 0, {b"A"}
    # Cells that are only formatted close at once, and take no room.
    for cell in re.finditer(rb""" r=["']([A-Z]{1,9})(\d{1,12})[^<>]*(?<!/)>""", sheet):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    widths = (sum(26**place * (letter - 64) for place, letter in enumerate(name[::-1])) for name in columns)
    return height * int(max(widths))
