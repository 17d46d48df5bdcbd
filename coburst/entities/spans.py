"""Runs of tokens that may be names: those that are known, those in capitals, and choosing among them all."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, kernel, positions_in
from coburst.entities.text import Shape, Text
from coburst.languages.naming import naming

LONGEST_NAME = 9  # tokens
#: Two runs of capitals are one name if they stand together in this share of the rarer one's uses.
_HOLD_TOGETHER = 0.4
#: The bits of a sieve, which is small enough to stay in the processor's cache, and what spreads keys over it.
_SIEVE, _SCATTER = 1 << 23, 0x2545F4914F6CDD1D
#: A token may stand at a name's edge; it has a capital, or its script has none.
_EDGE, _MARKED = 2, 4


def spans_of(text: Text, starts: Ints, stops: Ints) -> pl.DataFrame:
    """The frame in which runs of tokens are passed around: `start`, `stop` and `key`."""
    starts, stops = starts.astype(np.int64), stops.astype(np.int64)
    return pl.DataFrame({"start": starts, "stop": stops, "key": text.keys(starts, stops)})


def ends_of(spans: pl.DataFrame) -> tuple[Ints, Ints]:
    return spans["start"].to_numpy(), spans["stop"].to_numpy()


def capitalised(text: Text) -> Flags:
    """[token]: whether it has a capital that its place in the sentence does not explain."""
    possible = text.capitals & ~text.among(text.language.stop_words)
    anywhere = possible & (text.lower < 0.5)
    return np.asarray(anywhere[text.tokens] | possible[text.tokens] & text.telling)


class KnownForms:
    """Finds forms in a text, wherever their words stand. Of "apple" and "Apple", only the second is one."""

    def __init__(self, keys: Ints) -> None:
        self._find, self._sieve = positions_in(keys), np.zeros(_SIEVE // 8, np.uint8)
        bits = keys * _SCATTER >> 32 & (_SIEVE - 1)
        np.bitwise_or.at(self._sieve, bits >> 3, (1 << (bits & 7)).astype(np.uint8))

    def find(self, text: Text) -> pl.DataFrame:
        tokens, shapes = text.tokens, text.shapes
        # "Trump's" has the letters of "Trumps".
        edge = (shapes != Shape.MARK) & (shapes != Shape.DOT) & ~text.among(["'s"])
        inner = (shapes != Shape.MARK) | text.among(["&", "."])
        alone = capitalised(text) | (shapes == Shape.CASELESS)[tokens]
        marked = text.capitals | (shapes == Shape.CASELESS)
        kinds = (inner * (1 + _EDGE * edge + _MARKED * marked)).astype(np.uint8)
        starts, stops, keys = _sifted(tokens, *text.digests, self._sieve, kinds, alone)
        return pl.DataFrame({"start": starts, "stop": stops, "key": keys}).filter(self._find(keys) >= 0)


def capital_runs(text: Text) -> pl.DataFrame:
    """With their particles, as in "Ursula von der Leyen", and without the titles before them."""
    language, shapes, printed = text.language, text.shapes, text.table["printed"]
    if not (text.capitals & ~text.foreign).any():
        return spans_of(text, text.tokens[:0], text.tokens[:0])
    particle = text.among(language.name_links - language.stop_words) & (shapes == Shape.LOWER)
    hyphened = printed.str.starts_with("-").to_numpy()
    initial = printed.str.contains(r"^(\p{Lu}|St|Mt)$").to_numpy()
    title, head = text.among(naming(language).titles), text.among(list(naming(language).heads))
    of_spelling = (
        particle,
        hyphened,
        initial,
        (printed == ".").to_numpy(),
        title,
        head,
        text.among(["of"]),
        text.lower > 0.3,
    )
    return spans_of(text, *_runs(text.tokens, capitalised(text) & ~text.foreign[text.tokens], *of_spelling))


def foreign_runs(text: Text) -> pl.DataFrame:
    """In another script, the Latin words that stand together: The Lord of the Rings, iPhone 11 Pro."""
    places, tokens = np.flatnonzero(text.foreign[text.tokens]), text.tokens
    is_number = (text.shapes == Shape.NUMBER) & (text.sizes <= 4)
    is_link = is_number | text.among(["&", "."])
    gaps = np.diff(places, prepend=-9)
    is_first = (gaps > 2) | (gaps == 2) & ~is_link[tokens[places - 1]]
    starts, stops = places[is_first], places[np.roll(is_first, -1)] + 1
    starts -= is_number[tokens[starts - 1]] & (text.sizes[tokens[starts]] == 1)  # 5G
    # Without spaces a number after a name more often counts what follows it.
    stops += is_number[tokens[stops]] & text.language.spaced
    has_capital = np.bincount(np.cumsum(is_first) - 1, text.capitals[tokens[places]], len(starts)) > 0
    is_letter = (stops - starts == 1) & (text.sizes[tokens[starts]] == 1)
    return spans_of(text, starts, stops).filter(has_capital & ~is_letter & (stops - starts <= LONGEST_NAME))


def joined_runs(text: Text, runs: pl.DataFrame) -> pl.DataFrame:
    """Runs that a stream usually prints together become one: Bank of England, Kim Jong-un, Apollo 11."""
    tokens, language = text.tokens, text.language
    link = text.among(language.name_links | {"&"})
    hyphened = text.table["printed"].str.starts_with("-").to_numpy()
    tail = hyphened & ~text.capitals | (text.shapes == Shape.NUMBER)
    uses = np.bincount(tokens, minlength=len(link))
    count = pl.len().over("key").cast(pl.Int64)
    for _ in range(3):
        (starts, stops), own = ends_of(runs), runs.select(count).to_series().to_numpy()
        after, onward = tokens[stops], tokens[np.minimum(stops + 1, len(tokens) - 1)]
        gap = np.append(starts[1:], 0) - stops
        linked = (gap == 0) & hyphened[after] | link[after] & ((gap == 1) | (gap == 2) & link[onward])
        new_stops = np.where(linked, np.roll(stops, -1), stops + 1)
        tried = np.flatnonzero((linked | tail[after]) & (new_stops - starts <= LONGEST_NAME))
        together = spans_of(text, starts[tried], new_stops[tried]).select(count).to_series().to_numpy()
        owner = text.among(["'s"])[after] & (text.lower[tokens[stops - 1]] < 0.3)  # "China's BYD"
        rarer = np.where(linked & ~owner, np.minimum(own, np.roll(own, -1)), own)[tried]
        # "-based" follows many names, and "-un" few. "Harris and Jones" may be the only Jones.
        by_chance = np.where(hyphened[after], ~linked & (uses[after] > 20), True)[tried]
        enough = np.where(hyphened[after[tried]], uses[after[tried]] / 4, 2)
        holds = (together >= _HOLD_TOGETHER * rarer) & ~(by_chance & (together < enough))
        lengths = stops - starts
        holds &= ~(text.among(["and"])[after] & (lengths > 1) & (np.roll(lengths, -1) > 1))[tried]
        is_head = (
            text.among(list(naming(language).heads))[tokens[stops - 1]] & text.among(["of", "for"])[after]
        )
        joined = tried[holds | (is_head & linked)[tried]]
        joined = joined[~np.isin(joined - 1, joined[linked[joined]])]
        stops = stops.copy()
        stops[joined] = new_stops[joined]
        runs = spans_of(text, *(np.delete(each, joined[linked[joined]] + 1) for each in (starts, stops)))
    return runs


def best_spans(spans: pl.DataFrame, worth: Floats) -> pl.DataFrame:
    """Those that do not overlap and are worth most together, in their order in the text."""
    order = np.argsort(spans["stop"].to_numpy(), kind="stable")
    starts, stops = (each[order] for each in ends_of(spans))
    return spans[order[_best(np.searchsorted(stops, starts, "right"), worth[order].astype(np.float64))]]


@kernel
def _best(earlier: Ints, worth: Floats) -> Flags:
    """`earlier` counts the spans that end before each begins."""
    totals, taken = np.zeros(len(worth) + 1), np.zeros(len(worth), np.bool_)
    for span in range(len(worth)):
        totals[span + 1] = max(totals[span], totals[earlier[span]] + worth[span])
    span = len(worth)
    while span:
        taken[span - 1] = totals[span] > totals[span - 1]
        span = earlier[span - 1] if taken[span - 1] else span - 1
    return taken


@kernel
def _sifted(
    tokens: Ints, digests: Ints, factors: Ints, sieve: Ints, kinds: Ints, alone: Flags
) -> tuple[Ints, Ints, Ints]:
    """The runs whose keys have their bit set in the sieve, as all known ones have, and a few others."""
    starts, stops, keys = [], [], []
    for start in range(len(tokens)):
        if not kinds[tokens[start]] & _EDGE:
            continue
        key, seen = 0, 0
        for place in range(start, start + LONGEST_NAME):
            token = np.uint32(tokens[np.uint64(place)])
            kind = kinds[token]
            if not kind:
                break
            key, seen = key * factors[token] + digests[token], seen | kind
            bit = np.uint64(key * _SCATTER >> 32 & (_SIEVE - 1))
            is_sifted = sieve[bit >> np.uint64(3)] >> (bit & np.uint64(7)) & np.uint64(1)
            if is_sifted and kind & _EDGE and (alone[place] if place == start else seen & _MARKED):
                starts.append(start)
                stops.append(place + 1)
                keys.append(key)
    return np.array(starts, np.int64), np.array(stops, np.int64), np.array(keys, np.int64)


@kernel
def _runs(
    tokens: Ints,
    capital: Flags,
    particle: Flags,
    hyphened: Flags,
    initial: Flags,
    full_stop: Flags,
    title: Flags,
    head: Flags,
    link: Flags,
    common: Flags,
) -> tuple[Ints, Ints]:
    starts, stops = [], []
    place = 0
    while place < len(tokens):
        start = stop = place
        while place - start < LONGEST_NAME:
            token, before = tokens[place], tokens[place - 1]
            if capital[place]:
                if place > start and hyphened[token] and not particle[before]:
                    break
                # "Justice" is a title before a name, and not before "Department".
                is_title = not head[tokens[place + 1]] if capital[place + 1] else place == start
                has_post = link[tokens[place + 1]] and capital[place + 2] and common[tokens[place + 2]]
                has_post |= link[tokens[place + 1]] and head[tokens[place + 2]]
                if title[token] and (is_title or has_post):
                    # "Finance Minister": what is left of a title is no name either.
                    while stop > start and common[tokens[stop - 1]]:
                        stop -= 1
                    place += 1 + 2 * has_post
                    break
                stop = place + 1
            elif not (
                (particle[token] and (place > start or hyphened[tokens[place + 1]]))
                or (full_stop[token] and stop == place > start and initial[before])
            ):
                break
            place += 1
        if stop > start:
            starts.append(start)
            stops.append(stop)
        place = max(place, start + 1)
    return np.array(starts, np.int64), np.array(stops, np.int64)
