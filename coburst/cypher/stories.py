"""Stories in the graph: as published, and as token ids."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import polars as pl

from coburst.arrays import Ints
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key

PACKED = {"key": pl.Int64, "id": pl.String, "digest": pl.Int64, "tokens": pl.Binary, "date": pl.Date}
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


def read_spellings(graph: Reader, stream: str) -> list[str]:
    return [each for row in graph.rows("vocabulary_read", stream=stream) for each in row["spellings"]]


def read_packed(graph: Reader, stream: str, first: Ints, last: Ints) -> pl.DataFrame:
    """The stories of some runs of days, in the columns of `PACKED`."""
    return graph.frame("stories_read", PACKED, stream=stream, **date_ranges(first, last))


def read_keys(graph: Reader, stream: str) -> list[int]:
    return list(graph.rows("stories_keys", stream=stream)[0]["key"])


def read_known(graph: Reader, keys: Sequence[int]) -> pl.DataFrame:
    """Those of some stories that are stored, in the columns of `KNOWN`."""
    return graph.frame("stories_known", KNOWN, keys=list(keys))


def read_published(graph: Reader, keys: Sequence[int]) -> pl.DataFrame:
    """Those of some stories that are stored, with `key`, `digest`, `time` and the columns of `PUBLISHED`."""
    return graph.frame("stories_by_key", _STORY, keys=list(keys))


def keys_by_id(
    graph: Reader, stream: str, first: Ints, last: Ints, ids: list[str], pattern: str | None
) -> list[int]:
    """The keys of those stories of some runs of days whose id is among `ids`, or matches the `pattern`."""
    (found,) = graph.rows(
        "stories_named", stream=stream, ids=ids, pattern=pattern, **date_ranges(first, last)
    )
    return list(found["key"])


def write_stories(
    transaction: Transaction, stream: str, stories: pl.DataFrame, first: int, spellings: list[str]
) -> None:
    """Store cut stories together with the tokens, numbered from `first`, that they were the first to use."""
    if spellings:
        part = key("vocabulary", stream, first)
        transaction.rows("vocabulary_write", key=part, stream=stream, first=first, spellings=spellings)
    for name, wanted in (("stories_create", ~pl.col("stored")), ("stories_correct", pl.col("stored"))):
        transaction.write(
            name, stories.filter(wanted).select(*_STORY, "tokens", "cut_version"), stream=stream
        )


def stories_near(graph: Reader, stream: str, days: Ints, window: int) -> dict[int, Ints]:
    """By the number of each of some ascending days, the keys of the stories at most `window` days away."""
    rows = graph.rows("stories_near", stream=stream, dates=iso_dates(days), days=window)
    return {row["place"]: np.fromiter(chain(*row["keys"]), np.int64) for row in rows}


def date_ranges(first: Ints, last: Ints) -> dict[str, list[str]]:
    """Runs of days that count from 1970-01-01, as a query's `$from` and `$to`."""
    return {"from": iso_dates(first), "to": iso_dates(last)}


def iso_dates(days: Ints) -> list[str]:
    dates: list[str] = days.astype("datetime64[D]").astype(str).tolist()
    return dates
