"""A twentieth of CC-CEDICT. Reading all of it is most of the work of deciphering a few dozen stories."""

import re
from functools import cache
from pathlib import Path

import polars as pl

from coburst.languages.cedict import cedict
from coburst.languages.simplified import simplify

ROOT = Path(__file__).parent.parent


@cache
def abridged_cedict():
    """Every entry for a word in the tests or the examples, and enough names to learn sounds from."""
    files = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("tests/**/*.jsonl"), *ROOT.glob("examples/*.jsonl")]
    runs = {run for file in files for run in re.findall("[\u3400-\u9fff]+", file.read_text("utf-8"))}
    entries, source = cedict(), pl.col("source")
    used = pl.Series([simplify(" ".join(runs))]).str.extract_many(
        entries["source"].unique().implode(), overlapping=True
    )
    return entries.filter(source.is_in(used) | pl.col("name") & (pl.int_range(pl.len()) % 3 == 0))
