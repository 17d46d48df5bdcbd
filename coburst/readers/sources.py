"""From whatever the user brings to tables of story fields, all still text."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from coburst.errors import InputError
from coburst.paths import FilePath, plain_name
from coburst.readers.fields import field_columns, known_names, missing_column, overlooked, story_fields
from coburst.readers.files.columns import BATCH_ROWS, LINE, PROBLEM
from coburst.readers.files.records import cell, frame_tables, record_tables
from coburst.readers.files.source import MEGABYTE, Source
from coburst.readers.files.tables import table_format, tables
from coburst.readers.markup import (
    MAX_FEED_BYTES,
    feed_records,
    feed_tables,
    is_json_feed,
    json_feed_records,
    sgml_records,
)
from coburst.readers.options import FORMATS, ReadOptions

log = logging.getLogger("coburst")

# The last member is a pandas data frame, whose library coburst does not need.
Sources = FilePath | Iterable[FilePath] | Iterable[Mapping[str, Any]] | pl.DataFrame | Any
Named = tuple[str, Iterable[pl.DataFrame]]
SUFFIXES = {*FORMATS, "ndjson", "xml", "sgm", "rdf"}
BATCH_BYTES = 32 * MEGABYTE
BATCH_FILES = 2000


def inputs(sources: Sources, options: ReadOptions) -> Iterator[Named]:
    """Each input's name and its tables."""
    if isinstance(sources, pl.LazyFrame):
        sources = sources.collect()
    if isinstance(sources, pl.DataFrame):
        yield "the data frame", frame_tables(sources)
    elif hasattr(sources, "itertuples"):
        frame: Any = sources
        frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
        rows = (
            dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(index=False, name=None)
        )
        yield "the data frame", record_tables(enumerate(rows, 1))
    else:
        items: Iterator[Any] = iter(
            [sources] if isinstance(sources, str | os.PathLike | Mapping) else sources
        )
        for first in items:
            if isinstance(first, str | os.PathLike):
                for path in story_files(first, options):
                    source = Source(path, options.encoding)
                    yield source.name, _file_tables(source, options)
            else:
                yield "the stories", record_tables(enumerate(chain([first], items), 1))


def story_files(path: FilePath, options: ReadOptions) -> list[FilePath]:
    """The file itself, or the story files at any depth of a folder, in order of name."""
    folder = Path(path)
    if os.fspath(path) == "-" or not folder.is_dir():
        return [path]
    files: list[FilePath] = []
    others = []
    for file in sorted(folder.rglob("*")):
        # Hidden files, the lock files of Office and the markers of Spark are nobody's news.
        if file.is_dir() or any(
            re.match(r"\.|~\$|_SUCCESS", part) for part in file.relative_to(folder).parts
        ):
            continue
        suffix = Path(plain_name(file)).suffix[1:]
        if file.is_file() and (options.format or suffix in SUFFIXES or _is_news(file, options)):
            files.append(file)
        else:
            others.append(file.name)
    if not files:
        raise InputError(
            f"The folder {folder} holds no files of stories ({', '.join(FORMATS)}). Try --format."
        )
    if others:
        log.warning("%s: passed over %s, in no known format.", folder, _some(others))
    return files


def _is_news(file: Path, options: ReadOptions) -> bool:
    """Gigaword's files have no extension, nor have many saved feeds."""
    try:
        start = Source(file, options.encoding).tags
    except InputError:  # such as a half-written x.gz.part
        return False
    return bool(re.match(r'(?i)<DOC[\s>]|<rss|<feed|<\?xml.*\s*<(rss|feed)|\{"', start))


def _file_tables(source: Source, options: ReadOptions) -> Iterator[pl.DataFrame]:
    format = options.format
    if not format and source.tags.startswith("<") and source.suffix not in ("csv", "tsv"):
        is_feed = re.search(r"<(\w+:)?(rss|feed|RDF)[\s>]", source.tags)
        format = "sgml" if not is_feed and re.search(r"(?i)<DOC[\s>]", source.tags) else "rss"
    if format == "sgml":
        return record_tables(sgml_records(source))
    if format in ("rss", "atom"):
        return feed_tables(feed_records(source.name, source.whole(MAX_FEED_BYTES), source.stated_encoding))
    format = format or table_format(source)
    if format == "json" and is_json_feed(source.head.replace(b"\0", b"")):
        return feed_tables(json_feed_records(source.name, source.text()))
    return tables(source, format, known_names(options))


def field_batches(named: Iterable[Named], options: ReadOptions) -> Iterator[pl.DataFrame]:
    """Story fields with their `_file` and line. Small files share a batch, which spares a cost for each."""
    held: list[pl.DataFrame] = []
    files: list[str] = []
    rows = size = 0

    def batch() -> pl.DataFrame:
        heights = pl.Series([len(part) for part in held])
        file = pl.select(pl.lit(pl.Series(files)).repeat_by(pl.lit(heights)).explode()).to_series()
        return story_fields(pl.concat(held, how="diagonal").with_columns(_file=file))

    for name, part in _checked(named, options):
        if held and (rows + len(part) > BATCH_ROWS or size > BATCH_BYTES or len(held) == BATCH_FILES):
            yield batch()
            held, files, rows, size = [], [], 0, 0
        held.append(field_columns(part, options))
        files.append(cell(name) or "")
        rows, size = rows + len(part), size + int(held[-1].estimated_size())
    if held:
        yield batch()


def _checked(named: Iterable[Named], options: ReadOptions) -> Iterator[tuple[str, pl.DataFrame]]:
    """The tables that have rows. Refuses an input without the columns of a story."""
    errors: list[InputError | None] = []
    notices = set()
    empty = []
    for name, parts in named:
        rows = 0
        for part in parts:
            if not rows:
                error = missing_column(name, part.columns, options)
                if len(part) and part.width == 2 and not part[PROBLEM].has_nulls():
                    error = InputError(f"{name}, line {part[LINE][0]}: {part[PROBLEM][0]}. Check --format.")
                # Crawlers save a file for each story, and one that lacks a date is only a row to skip.
                if error and len(part) > 1:
                    raise error
                errors.append(error)
                if not error and (notice := overlooked(part.columns, options)) and notice not in notices:
                    notices.add(notice)
                    log.warning("%s has %s", name, notice)
            if len(part):
                yield name, part
            rows += len(part)
        if not rows:
            empty.append(name)
    if errors and errors[0] and all(errors):
        raise errors[0]
    if empty:
        log.warning("No stories in %s.", _some(empty))


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)
