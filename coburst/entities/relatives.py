"""Forms that are another form of the same language, made shorter or longer.

Each function takes `unknown` forms, and those that are `meant`: matched, with a `type` and a `score`.
"""

import polars as pl
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from coburst.entities.text import keys_of
from coburst.languages import Language
from coburst.languages.naming import naming

#: The strengths of offers, as `Hearing` counts them.
_CLIPPED, _AFTER_PLACE = 12.0, 12.0
_LONGEST_CLIPPED = 4  # characters
_SIZE = pl.col("text").str.len_chars()


def clipped(unknown: pl.DataFrame, meant: pl.DataFrame) -> pl.DataFrame:
    """Offers for those that keep a name's first character, and some others in their order: 联大, 우크라."""
    first = pl.col("text").str.head(1).alias("first")
    short = unknown.filter(_SIZE.is_between(2, _LONGEST_CLIPPED), ~pl.col("text").str.contains("[a-z0-9 ]"))
    pairs = short.select("key", "text", first).join(meant.select("means", first, full="text"), on="first")
    pairs = pairs.filter(pl.col("full").str.len_chars() > _SIZE + 1)
    pairs = pairs.filter(pl.Series(cpdist(pairs["text"], pairs["full"], scorer=LCSseq.similarity)) == _SIZE)
    return pairs.select("key", "means", strength=pl.lit(_CLIPPED, pl.Float64))


def after_places(unknown: pl.DataFrame, meant: pl.DataFrame) -> pl.DataFrame:
    """Offers for those that put a few characters before a body: 俄黑海舰队, Russia's Black Sea Fleet."""
    ends = pl.concat(unknown.select("key", pl.col("text").str.slice(size)) for size in (1, 2, 3))
    bodies = meant.filter(_SIZE > 2, type="organisation").select("text", "means")
    return ends.join(bodies, on="text").select("key", "means", strength=pl.lit(_AFTER_PLACE, pl.Float64))


def lengthened(unknown: pl.DataFrame, meant: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The `key`, `means` and `score` of those that add an optional word: Guangdong Province is Guangdong."""
    bare = unknown.select("key", bare=naming(language).bare_names(unknown["text"])).drop_nulls()
    names = meant.filter(pl.col("type") != "person").select("means", "score", bare="key")
    return bare.with_columns(bare=keys_of(bare["bare"])).join(names, on="bare").drop("bare")
