"""Where one name ends and the next begins: "Belgium's Roberto Martínez" is two, and "Matt Murray" one."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, positions_in, ranges
from coburst.entities.spans import capital_runs, ends_of, foreign_runs, spans_of
from coburst.entities.text import Shape, Text
from coburst.languages.naming import naming

#: A name that follows so many different places is each one's own: a defence ministry.
_GENERIC = 4


def whole_runs(text: Text, known: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The names that capitals show, and those of the `known` spans, with a `type`, that are no mere parts."""
    runs = pl.concat([_parted(text, capital_runs(text), known), foreign_runs(text)]).sort("start")
    (starts, stops), (own_starts, own_stops) = ends_of(runs), ends_of(known)
    starts, stops = np.append(-1, starts), np.append(-1, stops)
    around = np.searchsorted(starts, own_starts, "right") - 1
    is_part = (own_stops <= stops[around]) & (own_stops - own_starts < (stops - starts)[around])
    return runs, known.filter(~is_part)


def _parted(text: Text, runs: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """Runs are cut where a known name ends or begins."""
    if runs.is_empty():
        return runs
    size = pl.col("stop") - pl.col("start")
    open_ = runs.filter(size > 1).join(known, on=["start", "stop"], how="anti")
    leading = open_.join(
        known.filter(pl.col("type") != "person").select("start", "type", cut="stop"), "start"
    )
    before_person = pl.col("cut").is_in(known.filter(type="person")["start"].implode())
    leading = leading.filter(pl.col("stop") - pl.col("cut") > 1 - before_person.cast(pl.Int64))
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
    return pl.concat([runs.join(cuts, on="start", how="anti"), before, spans_of(text, cut, stops)])


class Swallowing:
    """Finds spans that only add words to a better known name: "Japan's emperor", "the US White House"."""

    def __init__(self, names: pl.DataFrame) -> None:
        """They have a `key`, a `type` and `stories`, and those that are matched, what each `means`."""
        self._find = positions_in(names["key"].to_numpy())
        # The last place in each array is for what is no name.
        self._stories = np.append(names["stories"].to_numpy(), 0)
        self._is_matched = np.append(names["means"].is_not_null().to_numpy(), False)
        self._is_person = np.append(names["type"].eq_missing("person").to_numpy(), False)

    def among(self, text: Text, spans: pl.DataFrame) -> Flags:
        """[span]. Spans are new, or else they are the `key`s of names."""
        (starts, stops), joints = ends_of(spans), (spans["stop"] - spans["start"] - 1).to_numpy()
        rows, cuts = np.repeat(np.arange(spans.height), joints), ranges(starts + 1, joints)
        if not len(rows):
            return np.zeros(spans.height, bool)
        starts, stops, whole = starts[rows], stops[rows], self._find(spans["key"].to_numpy())[rows]
        left, right = self._find(text.keys(starts, cuts)), self._find(text.keys(cuts, stops))
        least = 2 * np.maximum(self._stories[whole], 1)

        def is_sure(part: Ints, rest: Ints) -> Flags:
            # One more word may be the rest of a person's name.
            is_whole = ~self._is_person[part] | (rest > 1 + (not text.language.spaced))
            return np.asarray(self._is_matched[part] & (self._stories[part] > least) & is_whole)

        leads, ends = is_sure(left, stops - cuts), is_sure(right, cuts - starts)
        # A span that ends by saying what it is, as "Bank" does, is a name of its own.
        has_head, is_new = _heads(text)[text.tokens[stops - 1]], ~self._is_matched[whole]
        bodies, places = np.unique(right[leads & (whole >= 0)], return_counts=True)
        is_generic = has_head & np.isin(right, bodies[places >= _GENERIC])
        is_two = leads & (self._stories[right] > least) & ~is_generic
        follows_word = ends & (left < 0) & (text.sizes[text.tokens[cuts - 1]] > 1)
        hides = is_two & (is_new | ends) | is_new & ((leads | ends) & ~has_head | follows_word)
        return np.bincount(rows[hides], minlength=spans.height) > 0


def _heads(text: Text) -> Flags:
    """[spelling]: whether it says what a name is. 当局, "authorities", only happens to end like a bureau."""
    signs = naming(text.language)
    ends_so = text.table["word"].str.contains(signs.head_pattern).to_numpy()
    return np.asarray(text.among(list(signs.heads)) | ends_so & (text.sizes > 2))


def with_neighbours(text: Text, people: pl.DataFrame) -> pl.DataFrame:
    """Each lone word with the word before it, which may be a given name."""
    starts, stops = ends_of(people.filter(pl.col("stop") - pl.col("start") == 1))
    may_be_name = (text.shapes == Shape.CASELESS) & ~text.among(text.language.stop_words)
    kept = may_be_name[text.tokens[starts - 1]]
    return spans_of(text, starts[kept] - 1, stops[kept])


def full_names(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """Where chosen spans of people touch, or a dot joins one to another word, the span of the whole."""
    people = spans.filter(type="person")
    (starts, stops), is_dot = ends_of(people), text.shapes == Shape.DOT
    is_word, tokens = text.shapes == Shape.CASELESS, text.tokens
    onward = is_dot[tokens[stops]] & is_word[tokens[np.minimum(stops + 1, len(tokens) - 1)]]
    back = is_dot[tokens[starts - 1]] & is_word[tokens[starts - 2]]
    # A dot also parts the items of a list.
    others = ends_of(spans.filter(pl.col("type") != "person", pl.col("chance") == 1))
    onward, back = onward & ~np.isin(stops + 1, others[0]), back & ~np.isin(starts - 1, others[1])
    is_surname = np.append((people["chance"] == 1).to_numpy() & text.language.spaced, False)
    wide_starts, wide_stops = starts - 2 * back, stops + 2 * onward
    is_first = np.append(True, wide_starts[1:] > wide_stops[:-1])[: len(starts)]
    is_first |= is_surname[:-1] & np.roll(is_surname, 1)[:-1]  # "Trump and-Musk"
    firsts, lasts = np.flatnonzero(is_first), np.flatnonzero(np.append(is_first[1:], True)[: len(starts)])
    whole = spans_of(text, wide_starts[firsts], wide_stops[lasts])
    is_longer = (wide_starts[firsts] < starts[firsts]) | (wide_stops[lasts] > stops[firsts])
    return whole.filter(is_longer & (lasts - firsts < 4))
