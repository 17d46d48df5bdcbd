"""The ranker: it shares one unit of probability among a term's candidates and "none".

A small network learns that from the lexicon's hidden entries. The fewer of those a stream has, the more the
network only corrects a rule of thumb.
"""

from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, offsets_of, ranges
from coburst.decipher.pairs import Features

# Training.
_HIDDEN_UNITS = 48
_STEPS, _RATE = 240, 0.01
#: A step sees a share of the examples that holds about this many with an answer.
_ANSWERS_PER_STEP = 150
#: Examples without an answer are many and weigh little, so a step sees fewer of them by this factor.
_THINNING = 4
#: How hard the weights are pulled towards 0, given so many answered examples. Unlisted terms are unlike the
#: examples, so a freer network would score them differently after every small change.
_ANSWERED, _PULLS = (600, 1800), (110, 30)
#: That pull shrinks the log odds, and this makes up for it.
_SHARPNESS = 1.15
#: With fewer answered examples, training does harm.
_FEWEST_EXAMPLES = 100
#: With so many, the rule of thumb counts half.
EVEN_SAY = 150

# What the lexicon cannot teach, in log odds.
#: No entry is too long to be one, as 总统阿萨德 is for Assad.
SURPLUS, SURPLUS_WEIGHT = "surplus", -8.0
#: A term that no dictionary lists has a counterpart less often than the hidden ones do.
_UNLISTED = -0.5
#: Where sound and stories agree, what the lexicon calls wrong is mostly another spelling.
_AGREEMENT = 1.5

# The rule of thumb: a weight for each feature that counts, and the range in which it does.
_BIAS = -9.0
#: These count fully only if the term's stories have likely links: even unrelated stories have a best match.
_LEAST_TRUST = 0.4
_BY_STORIES = {"story": (4.0, 0, 1), "against best target": (2.0, 0, 1), "against best source": (1.5, 0, 1)}
_BY_FORM = {
    "claimed": (-2.0, 0, 1),
    "sound odds": (0.6, -2, 14),
    "sound of the rest": (0.3, 0, 10),
    "translation": (3.0, 0, 1),
    "weakest word": (1.5, 0, 1),
    "units left": (-0.8, 0, 4),
    "gloss": (6.0, 0, 1),
    "burst": (0.5, 0, 1),
    "neighbour": (0.5, 0, 1),
    "source days surprise": (0.5, 0, 3),
    "part is a seed": (-4.0, 0, 1),
    "whole is a seed": (-4.0, 0, 1),
    "part sounds better": (-0.5, 0, 10),
    "whole sounds better": (-0.8, 0, 10),
    "longer target's source translated": (-3.0, 0, 1),
}


@dataclass(frozen=True)
class Examples:
    """Terms whose candidates are marked. Term i has the rows from starts[i] to starts[i + 1]."""

    features: Features
    starts: Ints
    right: Flags  # [row]: may be right
    none: Flags  # [term]: may have no counterpart
    weights: Floats  # [term]
    #: [term]: decides in which steps it is seen, so that a few more stories hardly change the training.
    hashes: Ints

    @property
    def answered(self) -> int:
        return int((~self.none).sum())


@dataclass(frozen=True)
class Ranker:
    mean: Floats
    spread: Floats
    inner: Floats  # [feature and a bias, hidden unit]
    outer: Floats  # [hidden unit, then feature and a bias]
    #: From 0 to 1: how much the rule of thumb counts.
    say: float

    def log_odds(self, features: Features) -> Floats:
        """Of each pair, against "none", whatever its surplus."""
        learned = _forward((_table(features) - self.mean) / self.spread, self.inner, self.outer)[0]
        agree = (features.get("sound odds", 0) > 5) & (features.get("story", 0) > 0.15)
        agree &= features.get(SURPLUS, 0) == 0
        untaught = (1 - self.say) * (_UNLISTED + _AGREEMENT * agree)
        sharpness = 1 + (_SHARPNESS - 1) * (1 - self.say)
        return np.asarray(sharpness * (learned + _start(features, self.say) + untaught), np.float32)


def rule_of_thumb(features: Features) -> Floats:
    """Log odds that need no training."""

    def total(weights: dict[str, tuple[float, int, int]]) -> Floats:
        present = ((features[name], *rule) for name, rule in weights.items() if name in features)
        parts = (weight * np.clip(values, low, high) for values, weight, low, high in present)
        return np.asarray(sum(parts, np.zeros(len(features["target name"]))), np.float32)

    trust = _LEAST_TRUST + (1 - _LEAST_TRUST) * features.get("trust", 0)
    # Two words may translate two others by chance, but three hardly do.
    is_long = (features["target size"] > 2) & (features.get("weakest word", 0) > 0)
    return np.asarray(_BIAS + trust * total(_BY_STORIES) + total(_BY_FORM) + is_long)


def probabilities(log_odds: Floats, starts: Ints) -> Floats:
    """Softmax within each group of rows and its "none", whose log odds are 0."""
    odds = np.exp(np.clip(log_odds, -40, 40))
    return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts[:-1]) + 1, np.diff(starts)))


def train_ranker(examples: Examples, seed: int) -> Ranker:
    """Maximise the probability, for each term, of all that may be right: some rows and perhaps "none"."""
    table, answered = _table(examples.features), examples.answered
    say = 1 / (1 + (answered / EVEN_SAY) ** 2) if answered >= _FEWEST_EXAMPLES else 1
    width = table.shape[1]
    mean, spread = np.zeros(width, np.float32), np.ones(width, np.float32)
    inner = np.random.default_rng(seed).normal(0, width**-0.5, (width, _HIDDEN_UNITS)).astype(np.float32)
    ranker = Ranker(mean, spread, inner, np.zeros(_HIDDEN_UNITS + width, np.float32), say)
    if answered < _FEWEST_EXAMPLES:
        return ranker
    mean[:-1], spread[:-1] = table[:, :-1].mean(axis=0), table[:, :-1].std(axis=0) + 0.01
    rows, start, outer = (table - mean) / spread, _start(examples.features, say), ranker.outer
    batches = _batches(examples)
    pull = float(np.interp(answered, _ANSWERED, _PULLS) / examples.weights.sum())
    moments = [[np.zeros_like(each), np.zeros_like(each)] for each in (inner, outer)]
    for step in range(1, _STEPS + 1):
        terms, weights = batches[step % len(batches)]
        sizes = np.diff(examples.starts)[terms]
        chosen, starts = ranges(examples.starts[terms], sizes), offsets_of(sizes)
        batch = rows[chosen]
        log_odds, hidden = _forward(batch, inner, outer)
        believed = probabilities(log_odds + start[chosen], starts)
        wanted = believed * examples.right[chosen]
        of_none = np.maximum(1 - np.add.reduceat(believed, starts[:-1]), 1e-7) * examples.none[terms]
        wanted /= np.repeat(np.add.reduceat(wanted, starts[:-1]) + of_none, sizes) + 1e-30
        error = (believed - wanted) * np.repeat(weights, sizes)
        gradients = (
            batch.T @ ((hidden > 0) * error[:, None]) * outer[:_HIDDEN_UNITS] + pull * inner,
            np.append(error @ hidden, error @ batch) + pull * outer,
        )
        rate = _RATE * min(1, 2 - 2 * step / (_STEPS + 1))
        for values, gradient, (first, second) in zip((inner, outer), gradients, moments, strict=True):  # Adam
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            values -= rate * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-6)
    return ranker


def _batches(examples: Examples) -> list[tuple[Ints, Floats]]:
    """The terms that each step sees, and their weights there, which add up to about 1."""
    parts = 1 << int(np.log2(max(examples.answered / _ANSWERS_PER_STEP, 1)))
    among = np.where(examples.weights < 1, _THINNING * parts, parts)
    weights = (examples.weights * among / examples.weights.sum()).astype(np.float32)
    chosen = (np.flatnonzero(examples.hashes % among == step % among) for step in range(_THINNING * parts))
    return [(terms, weights[terms]) for terms in chosen]


def _start(features: Features, say: float) -> Floats:
    """The log odds before any training. Without the rule of thumb, each candidate starts as unlikely."""
    return np.asarray(say * rule_of_thumb(features) - 3 * (1 - say), np.float32)


def _table(features: Features) -> Floats:
    """[pair, feature and a bias]."""
    learned = [values for name, values in features.items() if name != SURPLUS]
    return np.stack([*learned, np.ones(len(learned[0]))], dtype=np.float32).T


def _forward(rows: Floats, inner: Floats, outer: Floats) -> tuple[Floats, Floats]:
    hidden = np.maximum(rows @ inner, 0)
    return hidden @ outer[:_HIDDEN_UNITS] + rows @ outer[_HIDDEN_UNITS:], hidden
