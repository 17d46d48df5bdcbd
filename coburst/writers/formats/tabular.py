"""Formats that hold a row for each result."""

import io
import re
from datetime import date
from typing import Any, BinaryIO
from urllib.parse import quote

import polars as pl
import polars.selectors as cs

from coburst.errors import InputError
from coburst.escaping import CAN_CALL, CONTROL, FORMULA, json_safe
from coburst.writers.formats.results import Results

MAX_SHEET_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767


def as_text(frame: pl.DataFrame, risky: str = CAN_CALL) -> pl.DataFrame:
    """An apostrophe keeps a spreadsheet from running a cell. coburst's readers take it off again."""
    text = cs.string()
    frame = frame.with_columns(text.str.replace_all(CONTROL, " "))
    escape = text.str.contains("^" + FORMULA) & text.str.contains(risky) & ~text.str.contains(r"^-[\d.]+$")
    return frame.with_columns(pl.when(escape).then("'" + text).otherwise(text).name.keep())


def tab_separated(frame: pl.DataFrame) -> bytes:
    return as_text(frame).write_csv(separator="\t").encode()


def write_tsv(results: Results, file: BinaryIO) -> None:
    file.write(tab_separated(results.flat().with_columns(cs.string().replace("", None))))


def write_csv(results: Results, file: BinaryIO) -> None:
    """Excel needs the byte-order mark to read UTF-8."""
    file.write(as_text(results.flat(), risky="").write_csv(line_terminator="\r\n").encode("utf-8-sig"))


def write_json_lines(results: Results, file: BinaryIO) -> None:
    file.write(json_safe(results.frame.write_ndjson()).encode())


def write_json(results: Results, file: BinaryIO) -> None:
    file.write(json_safe(results.frame.write_json()).encode() + b"\n")


def write_parquet(results: Results, file: BinaryIO) -> None:
    _refuse_terminal(file)
    buffer = io.BytesIO()
    results.frame.write_parquet(buffer)
    file.write(buffer.getbuffer())


def write_xlsx(results: Results, file: BinaryIO) -> None:
    import xlsxwriter

    _refuse_terminal(file)
    frame = results.flat()
    longest = {
        column.name: len(max(column.drop_nulls(), key=len, default=""))
        for column in frame.select(cs.string())
    }
    if frame.height > MAX_SHEET_ROWS or max(longest.values(), default=0) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"A sheet holds {MAX_SHEET_ROWS:,} rows and a cell {MAX_CELL_CHARACTERS:,} characters, "
            "and this export needs more. Raise --min-score, or use --format csv."
        )
    buffer = io.BytesIO()
    options = {
        "in_memory": True,
        "default_date_format": "yyyy-mm-dd",
        "remove_timezone": True,
        "nan_inf_to_errors": True,
    }
    with xlsxwriter.Workbook(buffer, options) as workbook:
        sheet = workbook.add_worksheet(results.kind)
        sheet.write_row(0, 0, frame.columns, workbook.add_format({"bold": True}))
        for place, column in enumerate(frame):
            width = max(len(column.name), longest.get(column.name, 0), 10) + 3
            sheet.set_column(place, place, min(width, 50))
            for row, value in enumerate(column.to_list(), 1):
                if isinstance(value, str):
                    _write_text(sheet, row, place, value)
                elif isinstance(value, int | float | date):
                    sheet.write(row, place, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, frame.height, frame.width - 1)
    file.write(buffer.getbuffer())


def _refuse_terminal(file: BinaryIO) -> None:
    if file.isatty():
        raise InputError("This format is not text, so a terminal cannot show it. Name a file with --output.")


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def write_trec(results: Results, file: BinaryIO) -> None:
    """A run for trec_eval, with each source story as a query. Its fields can hold no spaces."""
    for side in ("source", "target"):
        ids = results.identities(side).unique()[f"{side}_id"]
        if len(shared := ids.filter(ids.is_duplicated())):
            raise InputError(
                f"A TREC run names stories by id alone, and several have the id {shared.min()!r}. "
                "Load them with an --id-column that tells them apart."
            )
    rank = pl.col("score").rank("ordinal", descending=True).over("source_id")
    rows = (
        results.flat().select("source_id", "target_id", rank.alias("rank"), "score").sort("source_id", "rank")
    )
    for source, target, place, score in rows.iter_rows():
        query, document = (
            re.sub(rf"\s|{CONTROL}", lambda found: quote(found[0]), str(name)) for name in (source, target)
        )
        file.write(f"{query} Q0 {document} {place} {score} coburst\n".encode())
