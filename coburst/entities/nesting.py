"""Where one name ends and the next begins: "Belgium's Roberto Martínez" is two, and "Matt Murray" one."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, positions_in, ranges
from coburst.entities.spans import capital_runs, ends_of, spans_of
from coburst.entities.text import Shape, Text
from coburst.languages.naming import naming

#: A name that follows so many different places is each one's own: a defence ministry.
_GENERIC = 4


def parted_runs(text: Text, known: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The runs of capitals, cut where a `known` name ends or begins; and those known that are no mere part.

    `known` spans have a `type`.
    """
    runs, size = capital_runs(text), pl.col("stop") - pl.col("start")
    open_ = runs.filter(size > 1).join(known, on=["start", "stop"], how="anti")
    leading = open_.join(
        known.filter(pl.col("type") != "person").select("start", "type", cut="stop"), "start"
    )
    ends_known = pl.col("cut").is_in(known["start"].implode()) & (pl.col("type") == "place")
    leading = leading.filter(pl.col("stop") - pl.col("cut") > 1 - ends_known.cast(pl.Int64))
    # Any word has a capital at the start of a sentence.
    first = open_["start"].to_numpy()
    opens = first[~text.telling[first] & (text.lower[text.tokens[first]] > 0.1)]
    trailing = open_.join(known.select("stop", cut="start"), "stop").filter(pl.col("cut") > pl.col("start"))
    trailing = trailing.filter(
        (pl.col("stop") - pl.col("cut") > 1) | pl.col("start").is_in(pl.Series(opens).implode())
    )
    cuts = pl.concat(
        each.select("start", "stop", "cut") for each in (trailing.sort("cut"), leading.sort(-pl.col("cut")))
    )
    cuts = cuts.unique("start", keep="first", maintain_order=True)
    (starts, stops), cut = ends_of(cuts), cuts["cut"].to_numpy()
    before = spans_of(text, starts, cut).filter(~np.isin(starts, opens) | (cut - starts > 1))
    runs = pl.concat([runs.join(cuts, on="start", how="anti"), before, spans_of(text, cut, stops)]).sort(
        "start"
    )

    (starts, stops), (own_starts, own_stops) = ends_of(runs), ends_of(known)
    starts, stops = np.append(-1, starts), np.append(-1, stops)
    around = np.searchsorted(starts, own_starts, "right") - 1
    is_part = (own_stops <= stops[around]) & (own_stops - own_starts < (stops - starts)[around])
    return runs, known.filter(~is_part)


def swallowing(text: Text, spans: pl.DataFrame, names: pl.DataFrame) -> Flags:
    """[span]: whether it only adds words to a better known name: "Japan's emperor", "the US White House".

    `names` have `key`, `type` and `stories`, and those that are matched what they mean. Spans may have
    `stories`, too. A span that ends by saying what it is, as "Bank" does, is a name of its own.
    """
    (starts, stops), find = ends_of(spans), positions_in(names["key"].to_numpy())
    rows, cuts = (
        np.repeat(np.arange(spans.height), stops - starts - 1),
        ranges(starts + 1, stops - starts - 1),
    )
    table = names.select(
        "key", "stories", is_sure=pl.col("means").is_not_null() & (pl.col("type") != "person")
    )
    left, right = (
        table.select(pl.all().gather(pl.Series(find(text.keys(*ends))).replace(-1, None)).name.prefix(side))
        for side, ends in (("left_", (starts[rows], cuts)), ("right_", (cuts, stops[rows])))
    )
    stories = spans["stories"].to_numpy() if "stories" in spans else np.ones(spans.height)
    has_head = text.table["word"].str.contains(naming(text.language).head_pattern).to_numpy()
    pairs = left.hstack(right).with_columns(
        row=rows, least=2 * stories[rows], head=has_head[text.tokens[stops[rows] - 1]]
    )
    leads, ends = (
        pl.col(f"{side}_is_sure") & (pl.col(f"{side}_stories") > pl.col("least"))
        for side in ("left", "right")
    )
    is_generic = pl.col("left_key").filter(leads).n_unique().over("right_key") >= _GENERIC
    is_two = leads & (pl.col("right_stories") > pl.col("least")) & ~(is_generic & pl.col("head"))
    hiding = pairs.filter(is_two.fill_null(False) | ((leads | ends) & ~pl.col("head")).fill_null(False))
    return np.isin(np.arange(spans.height), hiding["row"].to_numpy())


def full_names(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """Where chosen spans of people touch, or a dot joins one to another word, the span of the whole."""
    people = spans.filter(type="person")
    (starts, stops), is_dot = ends_of(people), text.shapes == Shape.DOT
    is_word, tokens = text.shapes == Shape.CASELESS, text.tokens
    onward = is_dot[tokens[stops]] & is_word[tokens[np.minimum(stops + 1, len(tokens) - 1)]]
    back = is_dot[tokens[starts - 1]] & is_word[tokens[starts - 2]]
    wide_starts, wide_stops = starts - 2 * back, stops + 2 * onward
    is_first = np.append(True, wide_starts[1:] > wide_stops[:-1])[: len(starts)]
    firsts, lasts = np.flatnonzero(is_first), np.flatnonzero(np.append(is_first[1:], True)[: len(starts)])
    whole = spans_of(text, wide_starts[firsts], wide_stops[lasts])
    is_longer = (wide_starts[firsts] < starts[firsts]) | (wide_stops[lasts] > stops[firsts])
    return whole.filter(is_longer & (lasts - firsts < 4))
