"""Stories in the graph: as published, and as token ids."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import polars as pl

from coburst.arrays import Ints, positions_in
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.tables import Tables
from coburst.decipher.linking.nearest import Window
from coburst.loader.calendar import Calendar, Ranges
from coburst.loader.corpus import Corpus
from coburst.loader.cutting import CUT_VERSION, Vocabulary

PACKED = {"key": pl.Int64, "digest": pl.Int64, "tokens": pl.Binary, "date": pl.Date}
KNOWN = {
    "key": pl.Int64,
    "digest": pl.Int64,
    "cut_version": pl.Int32,
    "size": pl.Int64,
    "date": pl.Date,
    "timed": pl.Boolean,
}
#: What a story's digest is made of.
PUBLISHED = dict.fromkeys(("id", "date", "title", "text", "url", "source"), pl.String) | {"date": pl.Date}
_STORY = {"key": pl.Int64, "digest": pl.Int64} | PUBLISHED | {"time": pl.String}


def read_vocabulary(graph: Reader, stream: str) -> Vocabulary:
    return Vocabulary(
        [each for row in graph.rows("vocabulary_read", stream=stream) for each in row["spellings"]]
    )


def read_calendar(graph: Reader, stream: str) -> Calendar | None:
    """None if the stream has none for stories as this code cuts them."""
    table = Tables("calendar", stream).read_all(graph).get(str(CUT_VERSION))
    return None if table is None else Calendar(table)


def write_calendar(transaction: Reader, stream: str, calendar: Calendar) -> None:
    Tables("calendar", stream).write(transaction, str(CUT_VERSION), calendar.table)


def delete_calendar(transaction: Reader, stream: str) -> None:
    Tables("calendar", stream).keep_only(transaction, [])


def read_packed(graph: Reader, stream: str, days: Ranges) -> pl.DataFrame:
    """The stories of some days, in the columns of `PACKED`."""
    dates = {"from": iso_dates(days.first), "to": iso_dates(days.last)}
    return graph.frame("stories_read", PACKED, stream=stream, **dates)


def read_keys(graph: Reader, stream: str) -> list[int]:
    return list(graph.rows("stories_keys", stream=stream)[0]["key"])


def read_known(graph: Reader, keys: Sequence[int]) -> pl.DataFrame:
    """Those of some stories that are stored, in the columns of `KNOWN`."""
    return graph.frame("stories_known", KNOWN, keys=list(keys))


def read_published(graph: Reader, keys: Sequence[int]) -> pl.DataFrame:
    """Those of some stories that are stored, with `key`, `digest`, `time` and the columns of `PUBLISHED`."""
    return graph.frame("stories_by_key", _STORY, keys=list(keys))


def keys_by_id(graph: Reader, stream: str, days: Ranges, ids: list[str], pattern: str | None) -> list[int]:
    """The keys of those stories of some days whose id is among `ids`, or matches the `pattern`."""
    dates = {"from": iso_dates(days.first), "to": iso_dates(days.last)}
    return list(graph.rows("stories_named", stream=stream, ids=ids, pattern=pattern, **dates)[0]["key"])


def write_stories(
    transaction: Transaction, stream: str, stories: pl.DataFrame, first: int, spellings: list[str]
) -> None:
    """Store cut stories together with the tokens, numbered from `first`, that they were the first to use."""
    if spellings:
        part = key("vocabulary", stream, first)
        transaction.rows("vocabulary_write", key=part, stream=stream, first=first, spellings=spellings)
    for name, wanted in (("stories_create", ~pl.col("stored")), ("stories_correct", pl.col("stored"))):
        rows = stories.filter(wanted).select(*_STORY, "tokens")
        transaction.write(name, rows, stream=stream, cutVersion=CUT_VERSION)


def story_windows(
    graph: Reader, source: Corpus, target: Corpus, target_stream: str, days: int
) -> list[Window]:
    """For each day of the source, the target's stories at most `days` away."""
    source_days, starts = np.unique(source.days, return_index=True)
    dates = iso_dates(source_days)
    near = {
        row["date"]: np.fromiter(chain(*row["keys"]), np.int64)
        for row in graph.rows("stories_near", stream=target_stream, dates=dates, days=days)
    }
    locate = positions_in(target.keys)
    own = np.split(np.arange(len(source)), starts[1:])
    found = (
        (rows, np.sort(locate(near[date]))) for date, rows in zip(dates, own, strict=True) if date in near
    )
    # The corpus may hold only some of the stream's days.
    return [Window(rows, targets[targets >= 0]) for rows, targets in found if targets[-1] >= 0]


def date_bounds(days: Ranges) -> dict[str, str]:
    """The first and the last day, as a query's `$from` and `$to`."""
    return {"from": iso_dates(days.first)[0], "to": iso_dates(days.last)[-1]}


def iso_dates(days: Ints) -> list[str]:
    dates: list[str] = days.astype("datetime64[D]").astype(str).tolist()
    return dates
