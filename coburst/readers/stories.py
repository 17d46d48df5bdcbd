"""Stories ready to load, and an account of every row that is not among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl
import xxhash

from coburst.files.columns import LINE, PROBLEM
from coburst.readers.dates import dated, plausible
from coburst.readers.fields import hashed_fields
from coburst.readers.markup import feed_records, feed_tables
from coburst.readers.options import ReadOptions
from coburst.readers.sources import Named, Sources, field_batches, inputs

MAX_STORY_CHARACTERS = 1_000_000
MAX_ID_CHARACTERS = 1000
SCHEMA = pl.Schema(
    {"id": pl.String(), "date": pl.Date()}
    | dict.fromkeys(("title", "text", "url", "source", "time"), pl.String())
)
CONTENT = ("date", "title", "text", "url", "source")


class Skipped(NamedTuple):
    file: str
    line: int
    reason: str


@dataclass(frozen=True)
class Stories:
    """`frame` has the columns id, date, title, text, url, source and time, and each id once."""

    frame: pl.DataFrame
    skipped: Sequence[Skipped] = ()

    def summary(self) -> str:
        """The skipped rows, a line for each reason. Empty if there are none."""
        return skipped_summary(self.skipped)


def skipped_summary(skipped: Iterable[Skipped]) -> str:
    by_reason = defaultdict(list)
    for row in skipped:
        by_reason[row.reason].append(row)
    return "\n".join(
        f"Skipped {len(rows):,} {'row' if len(rows) == 1 else 'rows'} ({reason}): {_places(rows)}"
        for reason, rows in by_reason.items()
    )


def _places(rows: list[Skipped], most: int = 10) -> str:
    by_file = defaultdict(list)
    for row in rows[:most]:
        by_file[row.file].append(str(row.line))
    places = (f"{file}, line{'s' * (len(lines) > 1)} {', '.join(lines)}" for file, lines in by_file.items())
    return "; ".join(places) + ", ..." * (len(rows) > most)


def read_stories(sources: Sources, options: ReadOptions | None = None) -> Stories:
    """Read files, folders and "-" for standard input, or dicts, or a polars or pandas data frame."""
    return _together(story_batches(sources, options))


def story_batches(sources: Sources, options: ReadOptions | None = None) -> Iterator[Stories]:
    """The same, at most 100,000 at a time. An id may come again in a later batch, which then counts."""
    options = options or ReadOptions()
    return _batches(inputs(sources, options), options)


def read_feed(
    data: bytes, name: str = "the feed", encoding: str | None = None, date_order: str | None = None
) -> Stories:
    """Read an RSS, Atom or JSON feed that has been fetched. `name` is for messages."""
    tables = feed_tables(feed_records(name, data, encoding))
    return _together(_batches([(name, tables)], ReadOptions(date_order=date_order)))


def _together(batches: Iterable[Stories]) -> Stories:
    parts = list(batches)
    frame = pl.concat([SCHEMA.to_frame(), *(part.frame for part in parts)])
    if len(parts) > 1:
        frame = frame.filter(pl.col("id").is_last_distinct())
    return Stories(frame, [row for part in parts for row in part.skipped])


def _batches(named: Iterable[Named], options: ReadOptions) -> Iterator[Stories]:
    seen = pl.DataFrame()
    for rows in dated(field_batches(named, options), options.date_order):
        rows = rows.with_columns(pl.col("title", "text").fill_null("")).with_columns(_problem())
        usable = _with_ids(rows.filter(pl.col(PROBLEM).is_null()))
        marks = usable.select(
            pl.col("_file").cast(pl.Categorical), LINE, pl.col("id").hash(), content=pl.struct(CONTENT).hash()
        )
        seen, superseded = _supersede(pl.concat([seen, marks]) if len(seen) else marks)
        skipped = rows.select("_file", LINE, PROBLEM).drop_nulls(PROBLEM).rows() + superseded.rows()
        frame = usable.filter(pl.col("id").is_last_distinct()).select(SCHEMA.names())
        yield Stories(frame, [Skipped(*row) for row in skipped])


def _problem() -> pl.Expr:
    size = pl.col("title").str.len_chars() + pl.col("text").str.len_chars()
    checks = {
        "no date": pl.col("written").is_null(),
        "a date that cannot be read": pl.col("date").is_null(),
        "an impossible date": ~plausible(pl.col("date")),
        "neither title nor text": size == 0,
        f"over {MAX_STORY_CHARACTERS:,} characters": size > MAX_STORY_CHARACTERS,
        f"an id over {MAX_ID_CHARACTERS:,} characters": pl.col("id").str.len_chars() > MAX_ID_CHARACTERS,
    }
    return pl.coalesce(PROBLEM, *(pl.when(failed).then(pl.lit(reason)) for reason, failed in checks.items()))


def _with_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """A story without an id gets a hash of its content, the same in every format and on every machine."""
    if not rows["id"].has_nulls():
        return rows
    content = pl.concat_str(pl.col(CONTENT).cast(pl.String).fill_null(""), separator="\x1f").cast(pl.Binary)
    hashes = [
        xxhash.xxh3_128_hexdigest(story)[:20] for story in hashed_fields(rows).select(content).to_series()
    ]
    return rows.with_columns(pl.col("id").fill_null(pl.Series(hashes)))


def _supersede(marks: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The last row under each id, and the file, line and reason of each earlier one."""
    last = marks["id"].is_last_distinct()
    kept = marks.filter(last)
    earlier = marks.filter(~last).join(kept.select("id", latest="content"), on="id", maintain_order="left")
    reason = (
        pl.when(pl.col("content") == pl.col("latest"))
        .then(pl.lit("the same story comes again later"))
        .otherwise(pl.lit("replaced by a later, different story with the same id; see --id-column"))
    )
    return kept, earlier.select("_file", LINE, reason)
