"""Stories ready to load, and an account of every row that is not among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, starmap
from typing import NamedTuple

import polars as pl

from coburst.readers.dates import dated, plausible
from coburst.readers.files.columns import FEED, LINE, PROBLEM
from coburst.readers.identity import made_ids, superseded
from coburst.readers.markup import feed_records, feed_tables
from coburst.readers.options import ReadOptions
from coburst.readers.sources import Named, Sources, field_batches, inputs

MAX_STORY_CHARACTERS = 1_000_000
MAX_ID_CHARACTERS = 1000
SCHEMA = pl.Schema(
    {"id": pl.String(), "date": pl.Date()}
    | dict.fromkeys(("title", "text", "url", "source", "time"), pl.String())
)


class Skipped(NamedTuple):
    file: str
    line: int
    reason: str


@dataclass(frozen=True)
class Stories:
    """`frame` has the columns id, date, title, text, url, source and time, and each story once."""

    frame: pl.DataFrame
    skipped: Sequence[Skipped] = ()
    #: The file and the line of each story.
    places: pl.DataFrame = field(default_factory=pl.DataFrame)
    #: As in `ReadOptions`.
    trust_ids: bool = False

    def where(self, wanted: pl.Series) -> "Stories":
        return replace(self, frame=self.frame.filter(wanted), places=self.places.filter(wanted))

    def openings(self) -> pl.Series:
        """Enough of each story to tell its language by."""
        return self.frame["title"] + " " + self.frame["text"].str.slice(0, 300)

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
    options = options or ReadOptions()
    return _together(inputs(sources, options), options)


def story_batches(sources: Sources, options: ReadOptions | None = None) -> Iterator[Stories]:
    """The same, at most 100,000 at a time. A later batch may correct a story of an earlier one."""
    options = options or ReadOptions()
    return (_stories(rows, options.trust_ids) for rows in _rows(inputs(sources, options), options))


def read_feed(
    data: bytes, name: str = "the feed", encoding: str | None = None, date_order: str | None = None
) -> Stories:
    """Read an RSS, Atom or JSON feed that has been fetched. `name` is for messages."""
    tables = feed_tables(feed_records(name, data, encoding))
    return _together([(name, tables)], ReadOptions(date_order=date_order))


def _stories(rows: pl.DataFrame, trust_ids: bool) -> Stories:
    """From rows that each have a story or a problem."""
    usable = rows.filter(pl.col(PROBLEM).is_null())
    usable = usable.with_columns(superseded(usable, trust_ids).alias(PROBLEM))
    skipped = (each.select("_file", LINE, PROBLEM).drop_nulls(PROBLEM).rows() for each in (rows, usable))
    kept = usable.filter(pl.col(PROBLEM).is_null())
    return Stories(
        kept.select(SCHEMA.names()),
        list(starmap(Skipped, chain(*skipped))),
        kept.select("_file", LINE),
        trust_ids,
    )


def _together(named: Iterable[Named], options: ReadOptions) -> Stories:
    parts = list(_rows(named, options))
    return _stories(pl.concat(parts), options.trust_ids) if parts else Stories(SCHEMA.to_frame())


def _rows(named: Iterable[Named], options: ReadOptions) -> Iterator[pl.DataFrame]:
    for rows in dated(field_batches(named, options), options.date_order):
        rows = rows.with_columns(pl.col("title", "text").fill_null("")).with_columns(_problem())
        yield _with_ids(rows).select(*SCHEMA, "_file", LINE, PROBLEM, FEED)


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
    return rows.with_columns(pl.col("id").fill_null(made_ids(rows))) if rows["id"].has_nulls() else rows
