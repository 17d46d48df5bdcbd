"""Knowledge that follows from the translations (Ge et al., figure 1): synonyms, senses and phrases."""

import numpy as np
import polars as pl
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from coburst.arrays import Ints, kernel
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.scores import BORNE_OUT

#: Each of two translations must be this likely, for both together to be more likely right than wrong.
_SURE = 0.7
_VERY_SURE = 0.9
#: Referents that differ by no more letters are one.
_MISSPELT = 3
#: A phrase's words account for at least so much of the name, and neither is more often part of a longer term.
_WHOLLY, _HELD = 0.85, 0.7
#: More if there are only two, for then what is missing is mostly the noun: a ministry, a navy.
_EVERY_WORD = 0.95

_NEVER = -(2**31)
#: Where each term's stories start, those stories, each story's day, and one side's term of each pair.
_Mentions = tuple[Ints, Ints, Ints, Ints]


def _sure_name(target: Terms) -> pl.Expr:
    is_name = pl.lit(target.table["name"] | (not target.table["name"].any())).gather("target")
    borne_out = ~pl.col("seed") | (pl.col("story").fill_null(1) >= BORNE_OUT)
    return (pl.col("rank") == 1) & (pl.col("score") >= _SURE) & is_name & borne_out


def plain_names(translations: pl.DataFrame, source: Terms, target: Terms) -> pl.Series:
    """Whether each source surely stands for its target name, and for no more."""
    # One wrong term spoils every pair of synonyms that it is in.
    clear = (pl.col("score") >= _VERY_SURE) & (
        pl.max_horizontal("sound", "translation", 2 * pl.col("story")) >= _WHOLLY
    )
    clear &= pl.lit(pl.Series(source.held < 0.9)).gather("source")
    return translations.select((_sure_name(target) & (pl.col("seed") | clear)).fill_null(False)).to_series()


def phrases(translations: pl.DataFrame, source: Terms, target: Terms) -> pl.DataFrame:
    """Adjacent words that together decipher to one name: each `source` word at its `position` in `target`."""
    words = pl.lit(source.table["words"]).gather("source")
    several = pl.lit(target.table["words"].list.len() > 1).gather("target")
    # All of the words must have a part in the name, by their meaning or by their sound.
    meaning, long = pl.col("translation"), words.list.len() > 2
    by_sound = (pl.col("sound") >= _WHOLLY) & (meaning < 0.4) & pl.lit(source.table["name"]).gather("source")
    whole = (meaning.fill_null(1) >= pl.when(long).then(_WHOLLY).otherwise(_EVERY_WORD)) | by_sound
    for terms, side in ((source, "source"), (target, "target")):
        whole &= pl.lit(pl.Series(terms.held < _HELD)).gather(side)
    names = translations.filter(_sure_name(target), ~pl.col("seed"), several, whole)
    parts = names.select(
        "score",
        target="source",
        word=words.list.filter(pl.element() != source.language.name_dot),
        via="target",
    )
    parts = parts.filter(pl.col("word").list.len() > 1).explode("word")
    parts = parts.with_columns(
        source=source.numbers(parts["word"]), position=pl.int_range(pl.len()).over("target")
    )
    return parts.filter((pl.col("source") >= 0).all().over("target")).drop("word")


def senses(alignments: pl.DataFrame, source: Network, target: Network) -> pl.DataFrame:
    """The alignments, with `sense` kept only for terms whose bursts have different referents."""
    term, referent = (
        pl.lit(pl.Series(each.bursts.term)).gather(side)
        for each, side in ((source, "source"), (target, "target"))
    )
    best = alignments.filter("sense").sort("rank").unique("source", keep="first")
    best = best.select(
        "source",
        "target",
        term=term,
        text=" " + pl.lit(target.terms.table["text"].gather(target.terms.expanded)).gather(referent) + " ",
    )
    distinct = best.select("term", "text").unique()
    rivals = distinct.join(distinct, on="term")
    own, other = pl.col("text"), pl.col("text_right")
    rivals = rivals.filter(~own.str.contains(other, literal=True), ~other.str.contains(own, literal=True))
    alike = (
        cpdist(rivals["text"].to_list(), rivals["text_right"].to_list(), scorer=Indel.distance) <= _MISSPELT
    )
    rivals = rivals.filter(pl.Series(~alike.ravel(), dtype=pl.Boolean))
    best = best.join(rivals, on=["term", "text"], how="semi").select("source", "target", sense=True)
    return (
        alignments.drop("sense")
        .join(best, on=["source", "target"], how="left", maintain_order="left")
        .with_columns(pl.col("sense").fill_null(False))
    )


def first_seen(pairs: pl.DataFrame, source: Terms, target: Terms, window: int) -> pl.Series:
    """For each pair, the first date by which both streams had used it, at most `window` days apart."""
    own, other = (
        (
            terms.mentions.indptr,
            terms.mentions.indices,
            terms.corpus.days,
            pairs[side].to_numpy(writable=True),
        )
        for terms, side in ((source, "source"), (target, "target"))
    )
    return pl.Series("first_seen", _first_meetings(own, other, window)).replace(_NEVER, None).cast(pl.Date)


@kernel
def _first_meetings(source: _Mentions, target: _Mentions, window: int) -> Ints:
    own_starts, own_stories, own_days, own_terms = source
    other_starts, other_stories, other_days, other_terms = target
    days = np.full(len(own_terms), _NEVER, np.int32)
    for pair in range(len(days)):
        own, other = own_starts[own_terms[pair]], other_starts[other_terms[pair]]
        # A term's stories are in order of date, so whichever side lags moves on.
        while own < own_starts[own_terms[pair] + 1] and other < other_starts[other_terms[pair] + 1]:
            own_day, other_day = own_days[own_stories[own]], other_days[other_stories[other]]
            if abs(own_day - other_day) <= window:
                days[pair] = max(own_day, other_day)
                break
            own, other = (own + 1, other) if own_day < other_day else (own, other + 1)
    return days
