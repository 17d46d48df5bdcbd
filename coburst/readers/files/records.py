"""Tables from data that names its own fields: JSON, JSON Lines, Parquet, data frames and dicts."""

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np
import polars as pl

from coburst.errors import InputError
from coburst.readers.files.columns import BATCH_CHARACTERS, BATCH_ROWS, INSIDE, column_key, table
from coburst.readers.files.rows import MAX_COLUMNS
from coburst.readers.files.source import Source, check_expansion

# Where news APIs, WordPress and MongoDB keep the value of a field that is an object.
INNER_KEYS = ("name", "title", "rendered", "$oid", "$date", "$numberLong", "value", "text")
# Fields are found this many objects deep. Of more than so many, the commonest are kept.
MAX_DEPTH = 3
MAX_INNER_COLUMNS = 300
_BETWEEN_DOCUMENTS = re.compile(r"[\s,\ufeff]*")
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


def inner_fields(path: str, fields: Mapping[Any, Any], depth: int = MAX_DEPTH) -> Iterator[tuple[str, Any]]:
    """The fields of an object, and of the objects in it, each under its whole path."""
    for key, value in fields.items():
        yield f"{path}{INSIDE}{key}", value
        if depth > 1 and isinstance(value, dict):
            yield from inner_fields(f"{path}{INSIDE}{key}", value, depth - 1)


def _cells(record: Mapping[Any, Any]) -> dict[str, str]:
    cells = {}
    for key, value in record.items():
        cells[str(key)] = cell(value) or ""
        if not isinstance(value, str) and isinstance(value, Mapping):
            cells.update((path, cell(inner) or "") for path, inner in inner_fields(key, value))
    return cells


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
            rows[line] = _cells(record)
        except RecursionError:
            rows[line], problems[line] = {}, "nested too deeply"
        size += sum(map(len, rows[line].values()))
        if size > BATCH_CHARACTERS or len(rows) == BATCH_ROWS:
            yield _table(rows, problems)
            rows, problems, size = {}, {}, 0
    if rows:
        yield _table(rows, problems)


def _table(rows: dict[int, dict[str, str]], problems: dict[int, str]) -> pl.DataFrame:
    counts = Counter(chain.from_iterable(rows.values()))
    names = [name for name in counts if INSIDE not in name]
    if len(names) > MAX_COLUMNS:
        raise InputError(f"The records have more than {MAX_COLUMNS:,} different fields, which is the limit.")
    names += [name for name, _ in counts.most_common() if INSIDE in name][:MAX_INNER_COLUMNS]
    cells = pl.DataFrame(
        [
            pl.Series(str(n), [row.get(name) for row in rows.values()], pl.String)
            for n, name in enumerate(names)
        ]
    )
    return table(cells, (cell(name) or "" for name in names), list(rows), problems)


def frame_tables(frame: pl.DataFrame, first_line: int = 1) -> Iterator[pl.DataFrame]:
    for start in range(0, frame.height, BATCH_ROWS):
        part = frame.slice(start, BATCH_ROWS)
        lines = range(first_line + start, first_line + start + part.height)
        inner = (field for column in part for field in _struct_fields(column))
        columns = [*part, *islice(inner, MAX_INNER_COLUMNS)]
        cells = pl.DataFrame([_as_text(column) for column in columns])
        yield table(cells, cells.columns, lines, {})


def _struct_fields(column: pl.Series, depth: int = MAX_DEPTH) -> Iterator[pl.Series]:
    for name in column.struct.fields if depth and column.dtype == pl.Struct else ():
        field = column.struct.field(name).alias(f"{column.name}{INSIDE}{name}")
        yield field
        yield from _struct_fields(field, depth - 1)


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


def json_documents(name: str, text: str) -> Iterator[Any]:
    """One document, or several: a crawler that runs again adds a list to the end of its file."""
    place = 0
    try:
        while (gap := _BETWEEN_DOCUMENTS.match(text, place)) and gap.end() < len(text):
            document, place = _JSON.raw_decode(text, gap.end())
            yield document
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply.") from None


def json_tables(source: Source, names: Collection[str]) -> Iterator[pl.DataFrame]:
    """Objects in a list, or in lists inside an object; one object; or columns. Lines count the objects."""
    records: list[Any] = []
    try:
        for document in json_documents(source.name, source.text()):
            found = _find_records(document, names, look_inside=False)
            is_story = _fit(found, names, look_inside=False)[0] > 1
            records += found if is_story else _find_records(document, names, look_inside=True)
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply.") from None
    return record_tables(enumerate(records, 1))


def _find_records(document: Any, names: Collection[str], look_inside: bool) -> list[Any]:
    """The reading of the document that has the most of `names`."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    fit = partial(_fit, names=names, look_inside=look_inside)
    values = [value for value in document.values() if isinstance(value, dict | list)]
    inner = [_find_records(value, names, look_inside) for value in values]
    best = max((fit(records)[0] for records in inner), default=0)
    joined = [record for records in inner if fit(records)[0] >= min(best, 2) for record in records]
    return max([document], joined, _transposed(document), key=fit)


def _fit(records: list[Any], names: Collection[str], look_inside: bool) -> tuple[int, int]:
    sample = [record for record in records[:50] if isinstance(record, dict)]
    paths = (
        path for record in sample for path, _ in inner_fields("", record, MAX_DEPTH if look_inside else 1)
    )
    fields = {column_key(path.rpartition(INSIDE)[2]) for path in paths}
    count = len(fields.intersection(names)) if fields else -1
    # An object has all the names of those inside it, and would always win over their list.
    return min(count, 2) if look_inside else count, len(records)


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
