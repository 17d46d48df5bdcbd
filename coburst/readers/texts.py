"""Texts to find names in: stories that need no date or id, and plain text. Not a character is trimmed."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import polars as pl

from coburst.errors import InputError
from coburst.readers.dates import dated, plausible
from coburst.readers.fields import NOTHING, field_columns, known_names, missing_column, story_fields
from coburst.readers.files.columns import LINE, PROBLEM, column_key
from coburst.readers.files.records import record_tables
from coburst.readers.files.source import Source
from coburst.readers.options import ReadOptions
from coburst.readers.sources import SUFFIXES, Named, Sources, _file_tables, inputs, story_files
from coburst.readers.stories import MAX_STORY_CHARACTERS, Skipped, skipped_summary

log = logging.getLogger("coburst")

TEXTS = pl.Schema({"id": pl.String(), "date": pl.Date(), "title": pl.String(), "text": pl.String()})
#: How the formats of stories begin, but for tables.
_STRUCTURED = re.compile(r'(?i)\[?\s*\{\s*"|<\?xml|<(\w+:)?(rss|feed|rdf|doc)[\s>]')


def text_batches(given: Sources, options: ReadOptions, lines: bool = False) -> Iterator[pl.DataFrame]:
    """In the columns of `TEXTS`. A text without an id has its number.

    A `str` is a text, and only a `Path` is a file. With `lines`, each line of a file is a text.
    """
    named: Iterable[Named]
    if isinstance(given, pl.DataFrame | pl.LazyFrame) or hasattr(given, "itertuples"):
        named = inputs(given, options)
    else:
        items: Iterator[Any] = iter([given])
        if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
            items = iter(given)
        first = next(items, None)
        items = chain([first], items)
        if isinstance(first, os.PathLike):
            paths = (path for each in items for path in story_files(each, options))
            named = (_file(Source(path, options.encoding), options, lines) for path in paths)
        elif isinstance(first, Mapping):
            named = inputs(items, options)
        else:
            yield _plain(list(items))
            return
    skipped, count = list[Skipped](), 0
    for rows in dated(_fields(named, options), options.date_order):
        rows = rows.with_row_index("number", count + 1).with_columns(pl.col("title", "text").fill_null(""))
        count += rows.height
        too_long = pl.col("title").str.len_chars() + pl.col("text").str.len_chars() > MAX_STORY_CHARACTERS
        rows = rows.with_columns(
            pl.coalesce(PROBLEM, pl.when(too_long).then(pl.lit(f"over {MAX_STORY_CHARACTERS:,} characters")))
        )
        skipped += map(Skipped._make, rows.select("_file", LINE, PROBLEM).drop_nulls().rows())
        rows = rows.filter(pl.col(PROBLEM).is_null()).with_columns(
            pl.col("id").fill_null(pl.col("number").cast(pl.String)),
            date=pl.when(plausible(pl.col("date"))).then("date"),
        )
        if (undated := rows.filter(pl.col("date").is_null()).drop_nulls("written")).height:
            file, line = undated.select("_file", LINE).row(0)
            log.warning(
                f"{undated.height:,} dates cannot be read and were not used, first in {file}, line {line}."
            )
        yield rows.select(TEXTS.names())
    if skipped:
        log.warning("%s", skipped_summary(skipped))


def _plain(texts: list[object]) -> pl.DataFrame:
    """A data frame's missing values are None or NaN."""
    if wrong := [each for each in texts if not isinstance(each, str | float | None)]:
        raise InputError(
            f"A text is a str, a dict or a Path, and all of one kind: not {type(wrong[0]).__name__}."
        )
    # Half of a surrogate pair is no character, but has a place.
    whole = [each.encode(errors="replace").decode() if isinstance(each, str) else "" for each in texts]
    if max(map(len, whole)) > MAX_STORY_CHARACTERS:
        raise InputError(f"A text may have at most {MAX_STORY_CHARACTERS:,} characters.")
    ids = [str(number + 1) for number in range(len(whole))]
    return pl.DataFrame(
        {"id": ids, "date": [None] * len(ids), "title": [""] * len(ids), "text": whole}, TEXTS
    )


def _file(source: Source, options: ReadOptions, lines: bool) -> Named:
    if not lines and _holds_stories(source, options):
        return source.name, _file_tables(source, options)
    if lines:
        texts: Iterable[dict[str, str]] = ({"text": line.rstrip("\r\n")} for line in source.lines())
    elif len(text := source.text()) > MAX_STORY_CHARACTERS:
        raise InputError(
            f"{source.name} is one text of over {MAX_STORY_CHARACTERS:,} characters. Try --lines."
        )
    else:
        texts = [{"text": text} | ({"id": source.name} if source.path else {})]
    return source.name, record_tables(enumerate(texts, 1))


def _holds_stories(source: Source, options: ReadOptions) -> bool:
    if options.format or options.title_column or options.text_column or source.suffix in SUFFIXES:
        return True
    if b"\0" in source.head[:1000] and source.encoding == "utf-8":
        return True
    header = [*map(column_key, re.split(r'["\t,;|]+', source.start.partition("\n")[0][:2000].strip('"\r')))]
    names = known_names(options).intersection(header)
    return bool(_STRUCTURED.match(source.start)) or len(names) > 1 or "text" in names


def _fields(named: Iterable[Named], options: ReadOptions) -> Iterator[pl.DataFrame]:
    for name, parts in named:
        for part in (part for part in parts if part.height):
            has_date = bool(options.date_column)
            if error := missing_column(name, [*part.columns, *([] if has_date else ["date"])], options):
                if not part[PROBLEM].has_nulls():
                    raise InputError(f"{name}, line {part[LINE][0]}: {part[PROBLEM][0]}. Check --format.")
                raise error
            columns = field_columns(part, options).with_columns(_file=pl.lit(name))
            yield story_fields(columns).with_columns(
                _untrimmed(columns, "title"), _untrimmed(columns, "text")
            )


def _untrimmed(columns: pl.DataFrame, field: str) -> pl.Series:
    cells = [pl.col(name) for name in columns.columns if name.startswith(f"{field} ")]
    filled = (pl.when(~cell.str.strip_chars().is_in(NOTHING)).then(cell) for cell in cells)
    return columns.with_columns(pl.coalesce(*filled, pl.lit(None, pl.String)).alias(field))[field]
