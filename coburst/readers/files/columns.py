"""What every table has in common: text cells, folded column names, and the line of each row."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

LINE = "_line"
# Why a row could not be read. Null for good rows.
PROBLEM = "_problem"
# True for the entries of an RSS, Atom or JSON feed.
FEED = "_feed"
# Joins the name of an object to that of a field inside it. No header has it, as some have a dot or a slash.
INSIDE = "\x01"
BATCH_ROWS = 100_000
BATCH_CHARACTERS = 16_000_000


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """The same for "Source ID", "source-id" and " SOURCE_ID "."""
    return re.sub(r"[\s_.\-\ufeff\u200b]+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def table(
    cells: pl.DataFrame, names: Iterable[str], lines: Iterable[int], problems: dict[int, str]
) -> pl.DataFrame:
    """Name the columns of `cells`. Where two share a name, the first that has a value counts."""
    columns = {LINE: pl.Series(values=lines, dtype=pl.Int64)}
    columns[PROBLEM] = (
        columns[LINE].replace_strict(problems, default=None, return_dtype=pl.String)
        if problems
        else pl.Series(values=[None] * len(columns[LINE]), dtype=pl.String)
    )
    for name, column in zip(names, cells, strict=False):
        if key := column_key(name):
            columns[key] = columns[key].replace("", None).fill_null(column) if key in columns else column
    return pl.DataFrame(columns)
