"""Formats that hold a row for each result."""

import io
import re
from typing import BinaryIO
from urllib.parse import quote

import polars as pl
import polars.selectors as cs

from coburst.errors import InputError
from coburst.escaping import CAN_CALL, CONTROL, FORMULA, json_safe
from coburst.writers.formats.results import Results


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
    refuse_terminal(file)
    buffer = io.BytesIO()
    results.frame.write_parquet(buffer)
    file.write(buffer.getbuffer())


def refuse_terminal(file: BinaryIO) -> None:
    if file.isatty():
        raise InputError("This format is not text, so a terminal cannot show it. Name a file with --output.")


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
