"""XLSX, for people to read."""

import io
from datetime import date
from typing import Any, BinaryIO

import polars as pl
import polars.selectors as cs

from coburst.errors import InputError
from coburst.writers.formats.results import Results, flattened
from coburst.writers.formats.tabular import refuse_terminal
from coburst.writers.formats.term_base import by_concept

MAX_SHEET_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767

_RIGHT_TO_LEFT = r"[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}]"
_OPTIONS = {
    "in_memory": True,
    "default_date_format": "yyyy-mm-dd",
    "remove_timezone": True,
    "nan_inf_to_errors": True,
}


def write_xlsx(results: Results, file: BinaryIO) -> None:
    import xlsxwriter

    refuse_terminal(file)
    sheets = {results.kind: results.flat()}
    if results.term_base is not None:
        sheets["termbase"] = flattened(by_concept(results.term_base))
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, _OPTIONS) as workbook:
        for name, frame in sheets.items():
            _write_sheet(workbook, name, frame)
    file.write(buffer.getbuffer())


def _write_sheet(workbook: Any, name: str, frame: pl.DataFrame) -> None:
    longest = {
        column.name: len(max(column.drop_nulls(), key=len, default=""))
        for column in frame.select(cs.string())
    }
    if frame.height > MAX_SHEET_ROWS or max(longest.values(), default=0) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"A sheet holds {MAX_SHEET_ROWS:,} rows and a cell {MAX_CELL_CHARACTERS:,} characters, "
            "and this export needs more. Raise --min-score, or use --format csv."
        )
    sheet = workbook.add_worksheet(name)
    sheet.write_row(0, 0, frame.columns, workbook.add_format({"bold": True}))
    wraps = {"text_wrap": True, "valign": "top"} if name == "termbase" else {}
    # Left to itself, a spreadsheet takes a cell's direction from its first letter, which may be a "BBC".
    styles = [workbook.add_format(wraps | way) for way in ({}, {"reading_order": 2, "align": "right"})]
    for place, column in enumerate(frame):
        width = max(len(column.name), longest.get(column.name, 0), 10) + 3
        sheet.set_column(place, place, min(width, 50))
        if column.dtype == pl.String:
            for row, (text, way) in enumerate(zip(column, _reads_from_the_right(column), strict=True), 1):
                if text is not None:
                    _write_text(sheet, row, place, text, styles[way])
        else:
            for row, value in enumerate(column.to_list(), 1):
                if isinstance(value, int | float | date):
                    sheet.write(row, place, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, frame.height, frame.width - 1)


def _reads_from_the_right(texts: pl.Series) -> pl.Series:
    is_mixed = texts.str.contains(_RIGHT_TO_LEFT)
    if not is_mixed.any():
        return is_mixed
    return 2 * texts.str.count_matches(_RIGHT_TO_LEFT) > texts.str.count_matches(r"\p{L}")


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
