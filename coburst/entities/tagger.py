"""A small model that says whether a run of tokens is a name, and of what type, from its words and neighbours.

It is trained anew for each stream, on the names that are already known there. A run's log odds of each type
are a sum over its words, by their places in it, so every run in a text can be scored at little cost.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, kernel, mixed
from coburst.entities.spans import ends_of, spans_of
from coburst.entities.text import Shape, Text, keys_of
from coburst.languages.naming import TYPES

#: Features share this many weights for each type.
_WEIGHTS = 1 << 18
_TYPES = len(TYPES)
#: The places of a word: two before the run, its first, inner, last and only word, and two after it.
_BEFORE_2, _BEFORE, _FIRST, _INNER, _LAST, _ONLY, _AFTER, _AFTER_2 = range(_PLACES := 8)
LONGEST_RUN, _LONGEST_SIZE = 7, 16  # tokens, characters
_PASSES, _STEP = 3, 0.15
#: How often a name's own words are hidden in training, so that it is told by its letters and its neighbours.
_HIDDEN = 0.5
#: An example's label is a set of bits, one for each type that it may be. No bit means that it is no name.
ANY_TYPE = (1 << _TYPES) - 1


@dataclass(frozen=True)
class Tagger:
    """A tagger at work on one text."""

    text: Text
    weights: Floats  # [hashed feature and place, type]

    @staticmethod
    def trained(text: Text, examples: pl.DataFrame) -> "Tagger":
        """From spans with a `label`."""
        examples = examples.sort(pl.col("key") * 0x2545F4914F6CDD1D + pl.col("start") * 0x1E3779B97F4A7C15)
        labels = examples["label"].to_numpy().astype(np.int64)
        return Tagger(text, _train(text.tokens, _features(text), text.sizes, *ends_of(examples), labels))

    def log_odds(self, spans: pl.DataFrame) -> Floats:
        """[span, type], against being no name."""
        return _log_odds(self.text.tokens, self._of_words, self.text.sizes, self.weights, *ends_of(spans))

    def proposals(self, least: float) -> pl.DataFrame:
        """All runs whose log odds of some type are at least so high."""
        text = self.text
        found = _propose(text.tokens, self._of_words, text.sizes, self.weights, *run_limits(text), least)
        return spans_of(text, *found)

    @cached_property
    def _of_words(self) -> Floats:
        return _summed(_features(self.text), self.weights)


def run_limits(text: Text) -> tuple[Flags, Flags]:
    """[spelling]: whether a run may begin or end with it, and whether it may hold it."""
    inner = (text.shapes != Shape.MARK) & ~text.foreign
    return inner & (text.shapes != Shape.DOT), inner


def name_chance(log_odds: Floats) -> Floats:
    """[span]: the probability that it is a name of any type."""
    return np.asarray(1 - 1 / (1 + np.exp(log_odds.clip(max=30)).sum(axis=1)), np.float32)


def _features(text: Text) -> Ints:
    """[spelling, feature]. The first is the word itself."""
    word, shapes = pl.col("word").str, text.shapes.astype(np.int64)
    # The letters of a script with capitals say less each.
    letters = pl.lit(pl.Series(np.where(text.sizes > 4, 2, 1) + (shapes != Shape.CASELESS)))
    # Keys leave out full stops and apostrophes.
    whole = word.replace_many({".": "。", "'": "、"})
    ends = [cut(size) for size in (letters, letters + 1) for cut in (word.head, word.tail)]
    parts = text.table.select(
        each.alias(str(n)) for n, each in enumerate([whole, *ends, pl.col("word_class")])
    )
    columns = keys_of(pl.concat(parts.get_columns())).reshape(parts.width, -1)
    hyphened = text.table["printed"].str.starts_with("-").to_numpy()
    look = shapes + 8 * np.digitize(text.lower, [0.05, 0.5]) + 32 * hyphened
    return np.column_stack([*columns, look, shapes + 8 * np.minimum(text.sizes, 8)])


@kernel
def _row(feature: int, number: int, place: int) -> int:
    """The first rows are for the sizes of runs."""
    return max(mixed(mixed(feature, number), place) >> 20 & (_WEIGHTS - 1), _LONGEST_SIZE + 1)


@kernel
def _summed(features: Ints, weights: Floats) -> Floats:
    sums = np.zeros((len(features), _PLACES, _TYPES), np.float32)
    for word in range(len(features)):
        for place in range(_PLACES):
            for number in range(features.shape[1]):
                row = _row(features[word, number], number, place)
                for kind in range(_TYPES):
                    sums[word, place, kind] += weights[row, kind]
    return sums


@kernel
def _placed(tokens: Ints, sizes: Ints, start: int, stop: int, placed: Ints) -> tuple[int, int]:
    """Fill in a run's tokens and neighbours, each with its place. Returns their number, and its size."""
    placed[0, 0], placed[0, 1] = tokens[start - 2] if tokens[start - 1] else 0, _BEFORE_2
    placed[1, 0], placed[1, 1] = tokens[start - 1], _BEFORE
    placed[2, 0], placed[2, 1] = tokens[stop], _AFTER
    placed[3, 0], placed[3, 1] = tokens[stop + 1] if tokens[stop] else 0, _AFTER_2
    placed[4, 0], placed[4, 1] = tokens[start], _FIRST
    placed[5, 0], placed[5, 1] = tokens[stop - 1], _LAST
    placed[6, 0], placed[6, 1] = tokens[start], _ONLY
    count, size = 6 + (stop - start == 1), 0
    for place in range(start, stop):
        size += sizes[tokens[place]]
        if start < place < stop - 1 and count < len(placed):
            placed[count, 0], placed[count, 1] = tokens[place], _INNER
            count += 1
    return count, min(size, _LONGEST_SIZE)


@kernel
def _log_odds(
    tokens: Ints, of_words: Floats, sizes: Ints, weights: Floats, starts: Ints, stops: Ints
) -> Floats:
    odds, placed = np.empty((len(starts), _TYPES), np.float32), np.empty((16, 2), np.int64)
    for span in range(len(starts)):
        count, size = _placed(tokens, sizes, starts[span], stops[span], placed)
        for kind in range(_TYPES):
            total = weights[size, kind]
            for i in range(count):
                total += of_words[placed[i, 0], placed[i, 1], kind]
            odds[span, kind] = total
    return odds


@kernel
def _propose(
    tokens: Ints, of_words: Floats, sizes: Ints, weights: Floats, edge: Flags, inner: Flags, least: float
) -> tuple[Ints, Ints]:
    """The same sums as `_log_odds`, with what a run shares with the next longer one added up only once."""
    starts, stops, begun = [], [], np.empty(_TYPES, np.float32)
    for start in range(len(tokens)):
        first, before = tokens[start], tokens[start - 1]
        if not edge[first]:
            continue
        earlier, size = tokens[start - 2] if before else 0, 0
        for kind in range(_TYPES):
            begun[kind] = of_words[earlier, _BEFORE_2, kind] + of_words[before, _BEFORE, kind]
            begun[kind] += of_words[first, _FIRST, kind]
        for place in range(start, start + LONGEST_RUN):
            last = tokens[place]
            if not inner[last]:
                break
            after, size, best = tokens[place + 1], min(size + sizes[last], _LONGEST_SIZE), -np.inf
            later = tokens[place + 2] if after else 0
            for kind in range(_TYPES):
                total = begun[kind] + weights[size, kind] + of_words[last, _LAST, kind]
                total += of_words[after, _AFTER, kind] + of_words[later, _AFTER_2, kind]
                best = max(best, total + (place == start) * of_words[last, _ONLY, kind])
                begun[kind] += (place > start) * of_words[last, _INNER, kind]
            if best >= least and edge[last]:
                starts.append(start)
                stops.append(place + 1)
    return np.array(starts, np.int64), np.array(stops, np.int64)


@kernel
def _train(tokens: Ints, features: Ints, sizes: Ints, starts: Ints, stops: Ints, labels: Ints) -> Floats:
    """Logistic regression by AdaGrad. Where a label allows several types, their probabilities add up."""
    weights, squares = np.zeros((_WEIGHTS, _TYPES), np.float32), np.full(_WEIGHTS, 0.3, np.float32)
    placed, rows = np.empty((16, 2), np.int64), np.empty(16 * features.shape[1] + 1, np.int64)
    odds, errors = np.empty(_TYPES, np.float32), np.empty(_TYPES, np.float32)
    for step in range(_PASSES * len(starts)):
        span = step % len(starts)
        count, rows[0] = _placed(tokens, sizes, starts[span], stops[span], placed)
        used, hides = 1, (mixed(mixed(step, 1), 2) >> 20 & 1023) < 1024 * _HIDDEN
        for i in range(count):
            token, place = placed[i]
            for number in range(int(hides and _FIRST <= place <= _ONLY), features.shape[1]):
                rows[used] = _row(features[token, number], number, place)
                used += 1
        total, allowed = 1.0, 1e-30
        for kind in range(_TYPES):
            score = 0.0
            for i in range(used):
                score += weights[rows[i], kind]
            odds[kind] = np.exp(min(score, 30.0))
            total += odds[kind]
            allowed += odds[kind] * (labels[span] >> kind & 1)
        square = 0.0
        for kind in range(_TYPES):
            errors[kind] = odds[kind] * ((labels[span] >> kind & 1) / allowed - 1 / total)
            square += errors[kind] ** 2
        if square > 1e-5:
            for i in range(used):
                squares[rows[i]] += square
                rate = _STEP / np.sqrt(squares[rows[i]])
                for kind in range(_TYPES):
                    weights[rows[i], kind] += rate * errors[kind]
    return weights
