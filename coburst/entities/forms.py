"""From the spans of a text to its distinct forms: how each is printed, and what type of name it is."""

import numpy as np
import polars as pl
from scipy.special import softmax

from coburst.arrays import Floats
from coburst.entities.spans import ends_of
from coburst.entities.tagger import ANY_TYPE, Tagger
from coburst.entities.text import Text
from coburst.languages.naming import TYPES

#: So many of a form's spans are looked at, to see how it is printed and what stands beside it.
_LOOKED_AT = 30
#: A name's first word, and the word that says what it is: the last, or else the one before "of".
FIRST_WORD = pl.col("words").list.first()
LAST_WORD = pl.col("words").list.last()
LENGTH = pl.col("words").list.len()


def sampled(spans: pl.DataFrame, most: int = _LOOKED_AT) -> pl.DataFrame:
    """At most so many spans of each form, evenly spread over the text."""
    step = (pl.len().over("key") + most - 1) // most
    return spans.filter(pl.int_range(pl.len()).over("key") % step == 0)


def forms_of(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """`key`, `stories`, `display`, `text`, `words`, and the `start` and `stop` of a usual span."""
    spans = spans.select("start", "stop", "key", story=text.stories(spans["start"].to_numpy()))
    counts = spans.group_by("key").agg(stories=pl.col("story").n_unique().cast(pl.Int32))
    some = sampled(spans)
    starts, stops = ends_of(some)
    # A name is shown uninflected, and as a sentence prints it and not a headline.
    is_base = (text.table["plain"] == text.table["word"]).to_numpy()
    first, last = text.tokens[starts], text.tokens[stops - 1]
    votes = (
        (0.1 + text.telling[starts])
        * (0.02 + is_base[last])
        * (0.05 + text.capitals[first] * text.capitals[last])
    )
    usual = (
        some.with_columns(printing=text.printings(starts, stops), votes=votes)
        .with_columns(pl.col("votes").sum().over("printing"))
        .sort("votes", descending=True, maintain_order=True)
        .unique("key", keep="first")
        .sort("start", "stop")
    )
    ends = ends_of(usual)
    display = text.printed(*ends)
    forms = usual.select(
        "key", "start", "stop", display=display, text=text.term_texts(*ends), words=text.parts("word", *ends)
    )
    return forms.join(counts, on="key", maintain_order="left")


def mean_odds(tagger: Tagger, spans: pl.DataFrame, keys: pl.Series) -> Floats:
    """[key, type]: the mean log odds of a form's spans."""
    some = sampled(spans)
    odds = pl.DataFrame(tagger.log_odds(some), TYPES, orient="row").with_columns(some["key"])
    means = keys.to_frame().join(odds.group_by("key").mean(), on="key", how="left", maintain_order="left")
    return means.select(TYPES).fill_null(0).to_numpy()


def type_of(odds: Floats) -> pl.Series:
    return pl.Series("type", TYPES).gather(odds.argmax(axis=1))


def one_hot(types: pl.Series) -> Floats:
    """[name, type]: 1 for its own. A row is empty where the type is null."""
    return np.column_stack([types.eq_missing(kind).to_numpy() for kind in TYPES]).astype(np.float32)


def sureness(odds: Floats) -> Floats:
    """The probability of the likeliest type, if it is a name."""
    return np.asarray(softmax(odds, axis=1).max(axis=1))


def label_of(kind: pl.Expr) -> pl.Expr:
    """A type as the tagger's label; null stands for any."""
    bits = {name: 1 << number for number, name in enumerate(TYPES)}
    return kind.replace_strict(bits, default=ANY_TYPE, return_dtype=pl.Int64).alias("label")
