"""Tables from data that names its own fields: JSON, JSON Lines, Parquet, data frames and dicts."""

import io
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from coburst.errors import InputError
from coburst.files.columns import BATCH_CHARACTERS, BATCH_ROWS, column_key, table
from coburst.files.rows import MAX_COLUMNS
from coburst.files.streams import Source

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
    if (
        column.dtype.is_nested()
        or column.dtype.is_float()
        or column.dtype in (pl.Object, pl.Binary, pl.Duration)
    ):
        return pl.Series(column.name, [cell(value) for value in column.to_list()], pl.String)
    return column.cast(pl.String)


def parquet_tables(source: Source) -> Iterator[pl.DataFrame]:
    plain = source.path and source.path.is_file() and not source.name.lower().endswith(".gz")
    try:
        rows = pl.scan_parquet(
            source.path.absolute() if source.path and plain else source.whole(), glob=False
        )
        line = 1
        for part in rows.collect_batches(chunk_size=BATCH_ROWS // 4):
            yield from frame_tables(part, line)
            line += part.height
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(f"{source.name} is damaged, or is not a Parquet file.") from error


def json_tables(source: Source, names: Collection[str]) -> Iterator[pl.DataFrame]:
    """A list of objects, bare or inside an object, or one object. Lines count the objects."""
    try:
        document = _JSON.decode(source.text().strip() or "[]")
        records = _find_records(document, names) or [document]
    except json.JSONDecodeError as error:
        raise InputError(f"{source.name}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply.") from None
    return record_tables(enumerate(document if isinstance(document, list) else records, 1))


def _find_records(document: Any, names: Collection[str]) -> list[Any]:
    """Whichever has the most of `names`: the object itself, or the objects of a list inside it."""

    def fit(records: list[Any]) -> tuple[int, int]:
        fields = {column_key(key) for record in records[:50] if isinstance(record, dict) for key in record}
        return len(fields.intersection(names)) if fields else -1, len(records)

    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    inner = [_find_records(value, names) for value in document.values()]
    return max([document], *inner, list(document.values()), key=fit)


def json_lines_tables(source: Source, names: Collection[str]) -> Iterator[pl.DataFrame]:
    line = 1
    for block in source.blocks():
        count = block.count(b"\n") + (not block.endswith(b"\n"))
        cells = _plain_json_lines(block, names)
        if cells is not None and cells.height == count:
            yield from frame_tables(cells, line)
        else:
            lines = io.StringIO(source.decode(block), newline="").readlines()
            count = len(lines)
            yield from record_tables((n, _parse(text)) for n, text in enumerate(lines, line) if text.strip())
        line += count


def _plain_json_lines(block: bytes, names: Collection[str]) -> pl.DataFrame | None:
    """The block as polars reads it, unless that would differ from reading it line by line."""
    try:
        schema = pl.scan_ndjson(block, infer_schema_length=None).collect_schema()
        kinds = [kind for name, kind in schema.items() if column_key(name) in names]
        if len(schema) > MAX_COLUMNS or any(kind.is_nested() or kind.is_float() for kind in kinds):
            return None
        return pl.read_ndjson(block, schema=dict.fromkeys(schema, pl.String))
    except pl.exceptions.PolarsError:
        return None


def _parse(line: str) -> Any:
    try:
        return _JSON.decode(line.lstrip("\ufeff"))
    except json.JSONDecodeError:
        return ValueError("not valid JSON")
    except RecursionError:
        return ValueError("nested too deeply")
