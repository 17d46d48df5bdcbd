"""Tables from data that names its own fields: JSON, JSON Lines, Parquet, data frames and dicts."""

import io
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from coburst.errors import InputError
from coburst.files.columns import BATCH_CHARACTERS, BATCH_ROWS, column_key, table
from coburst.files.rows import MAX_COLUMNS
from coburst.files.streams import Source, check_expansion

# Where news APIs, WordPress and MongoDB keep the value of a field that is an object.
INNER_KEYS = ("name", "title", "rendered", "$oid", "$date", "$numberLong", "value", "text")
# Numbers stay as written: the id 1.10 is not 1.1.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def cell(value: Any) -> str | None:
    """Any value as text."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()  # half an emoji
    if isinstance(value, Mapping):
        return next((cell(value[key]) for key in INNER_KEYS if value.get(key)), None)
    if isinstance(value, list | tuple):
        return "\n".join(filter(None, map(cell, value)))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # pandas turns whole numbers into floats wherever a column has a gap.
        return None if value != value else str(value).removesuffix(".0")
    return None if value is None else str(value)


def record_tables(records: Iterable[tuple[int, Any]]) -> Iterator[pl.DataFrame]:
    """Numbered dicts in batches. An exception in a dict's place says why that line has none."""
    rows: dict[int, dict[str, str]] = {}
    problems: dict[int, str] = {}
    size = 0
    for line, record in records:
        if not isinstance(record, Mapping):
            problems[line] = (
                str(record) if isinstance(record, Exception) else "not an object with named fields"
            )
            record = {}
        try:
            rows[line] = {str(key): cell(value) or "" for key, value in record.items()}
        except RecursionError:
            rows[line], problems[line] = {}, "nested too deeply"
        size += sum(map(len, rows[line].values()))
        if size > BATCH_CHARACTERS or len(rows) == BATCH_ROWS:
            yield _table(rows, problems)
            rows, problems, size = {}, {}, 0
    if rows:
        yield _table(rows, problems)


def _table(rows: dict[int, dict[str, str]], problems: dict[int, str]) -> pl.DataFrame:
    names = dict.fromkeys(key for row in rows.values() for key in row)
    if len(names) > MAX_COLUMNS:
        raise InputError(f"The records have more than {MAX_COLUMNS:,} different fields, which is the limit.")
    cells = pl.DataFrame(
        [pl.Series(name, [row.get(name) for row in rows.values()], pl.String) for name in names]
    )
    return table(cells, names, list(rows), problems)


def frame_tables(frame: pl.DataFrame, first_line: int = 1) -> Iterator[pl.DataFrame]:
    for start in range(0, frame.height, BATCH_ROWS):
        part = frame.slice(start, BATCH_ROWS)
        lines = range(first_line + start, first_line + start + part.height)
        yield table(pl.DataFrame([_as_text(column) for column in part]), part.columns, lines, {})


def _as_text(column: pl.Series) -> pl.Series:
    if isinstance(column.dtype, pl.List | pl.Array) and column.dtype.inner in (pl.Float32, pl.Float64):
        return pl.Series(column.name, [None] * len(column), pl.String)  # embeddings: slow, and never wanted
    if (
        column.dtype.is_nested()
        or column.dtype.is_float()
        or column.dtype in (pl.Object, pl.Binary, pl.Duration)
    ):
        return pl.Series(column.name, [cell(value) for value in column.to_list()], pl.String)
    return column.cast(pl.String)


def parquet_tables(source: Source) -> Iterator[pl.DataFrame]:
    in_place = source.path and source.path.is_file() and not source.name.lower().endswith(".gz")
    data = source.path.absolute() if source.path and in_place else source.whole()
    packed = len(data) if isinstance(data, bytes) else data.stat().st_size
    try:
        rows = pl.scan_parquet(data, glob=False)
        line, size = 1, 0
        for part in rows.collect_batches(chunk_size=BATCH_ROWS // 4):
            texts = (column.str.len_bytes().cast(pl.Int64) for column in part if column.dtype == pl.String)
            size += part.height + int(sum(lengths.sum() for lengths in texts))
            check_expansion(source.name, packed, size)
            yield from frame_tables(part, line)
            line += part.height
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(f"{source.name} is damaged, or is not a Parquet file.") from error


def json_tables(source: Source, names: Collection[str]) -> Iterator[pl.DataFrame]:
    """Objects in a list, or in lists inside an object; one object; or columns. Lines count the objects."""
    try:
        records = _find_records(_JSON.decode(source.text().rstrip() or "[]"), names)
    except json.JSONDecodeError as error:
        raise InputError(f"{source.name}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply.") from None
    return record_tables(enumerate(records, 1))


def _find_records(document: Any, names: Collection[str]) -> list[Any]:
    """The reading of the document that has the most of `names`."""

    def fit(records: list[Any]) -> tuple[int, int]:
        fields = {column_key(key) for record in records[:50] if isinstance(record, dict) for key in record}
        return len(fields.intersection(names)) if fields else -1, len(records)

    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    inner = [_find_records(value, names) for value in values if isinstance(value, dict | list)]
    best = max((fit(records)[0] for records in inner), default=0)
    joined = [record for records in inner if fit(records)[0] >= min(best, 2) for record in records]
    return max([document], joined, _transposed(document), key=fit)


def _transposed(columns: dict[str, Any]) -> list[Any]:
    """Rows from an object of columns, which is how pandas saves a table."""
    if not all(isinstance(column, dict | list) for column in columns.values()):
        return []
    rows: dict[Any, dict[str, Any]] = {}
    for name, column in columns.items():
        for index, value in column.items() if isinstance(column, dict) else enumerate(column):
            if isinstance(value, dict):
                return []
            rows.setdefault(index, {})[name] = value
    return list(rows.values())


def json_lines_tables(source: Source, names: Collection[str]) -> Iterator[pl.DataFrame]:
    line = 1
    for block in source.blocks():
        cells = _flat_json_lines(block, names)
        if cells is not None:
            yield from frame_tables(cells, line)
            line += cells.height
        else:
            lines = io.StringIO(source.decode(block), newline="").readlines()
            yield from record_tables((n, _parse(text)) for n, text in enumerate(lines, line) if text.strip())
            line += len(lines)


def _flat_json_lines(block: bytes, names: Collection[str]) -> pl.DataFrame | None:
    """The block as polars reads it, many times faster, unless that could differ from reading line by line."""
    try:
        sample = [field for line in islice(io.BytesIO(block), 100) for field in json.loads(line).items()]
        keys = dict.fromkeys((key for key, _ in sample), pl.String)
        uneven = any(
            isinstance(value, float | list | dict) and column_key(key) in names for key, value in sample
        )
        if uneven or not 0 < len(keys) <= MAX_COLUMNS:
            return None
        cells = pl.read_ndjson(block, schema=keys)
    except (ValueError, AttributeError, RecursionError, pl.exceptions.PolarsError):
        return None
    # polars passes over empty lines, and over keys that the sample lacks, so count both.
    data = np.frombuffer(block, np.uint8)
    colons = np.flatnonzero(data[:-1] == ord(":"))
    colons = colons[(data[colons - 1] == ord('"')) & (data[colons - 2] != ord("\\"))]
    values = np.count_nonzero(data[colons + 1 + (data[colons + 1] == ord(" "))] != ord("n"))
    lines = np.count_nonzero(data[:-1] == ord("\n")) + 1
    return cells if lines == cells.height and values == sum(cells.count().row(0)) else None


def _parse(line: str) -> Any:
    try:
        return _JSON.decode(line.lstrip("\ufeff").rstrip().removesuffix(","))
    except json.JSONDecodeError:
        return ValueError("not valid JSON")
    except RecursionError:
        return ValueError("nested too deeply")
