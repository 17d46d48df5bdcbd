"""The ranker: a small network that shares one unit of probability among a term's candidates and "none"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, offsets_of, ranges
from coburst.decipher.pairs import Features

_HIDDEN_UNITS = 48
_STEPS = 500
_TERMS_PER_STEP = 128
_RATE = 0.01
#: Strong, so that unlisted terms, which are unlike the examples, are ranked alike from one run to the next.
_DECAY = 0.9
#: That decay shrinks the log odds, and this makes up for it.
_SHARPNESS = 1.25

#: The lexicon holds no entry that is too long to be one, so this feature's weight cannot be learned.
SURPLUS = "surplus"
_SURPLUS_WEIGHT = -7.0
#: A term that no dictionary lists has a counterpart less often than the hidden ones do.
_UNLISTED = -0.5
#: Where sound and stories agree, what the lexicon calls wrong is mostly another spelling.
_AGREEMENT = 1.5

_FIXED_BIAS = -7.0
#: A weight for each feature that counts, and the range in which it does.
_FIXED_WEIGHTS = {
    "story": (2.5, 0, 1),
    "against best target": (2.0, 0, 1),
    "against best source": (1.5, 0, 1),
    "claimed": (-2.0, 0, 1),
    "sound odds": (0.6, -2, 10),
    "sound of one word": (0.1, 0, 10),
    "sound of the rest": (0.3, 0, 10),
    "translation": (3.0, 0, 1),
    "weakest word": (1.5, 0, 1),
    "units left": (-0.8, 0, 4),
    SURPLUS: (_SURPLUS_WEIGHT, 0, 1),
    "gloss": (4.0, 0, 1),
    "burst": (0.5, 0, 1),
    "neighbour": (0.5, 0, 1),
    "source days surprise": (0.3, 0, 3),
    "part is a seed": (-4.0, 0, 1),
    "whole is a seed": (-4.0, 0, 1),
    "part sounds better": (-0.5, 0, 10),
    "whole sounds better": (-0.8, 0, 10),
    "longer target's source translated": (-3.0, 0, 1),
}


@dataclass(frozen=True)
class Ranker:
    mean: Floats
    spread: Floats
    inner: Floats  # [feature and a bias, hidden unit]
    outer: Floats  # [hidden unit, then feature and a bias]


def learned_log_odds(rankers: Sequence[Ranker], features: Features) -> Floats:
    """Of each pair, against "none": the rankers' mean, with what the lexicon cannot teach them."""
    table = _table(features)
    each = [_forward(_standardised(table, one.mean, one.spread), one.inner, one.outer)[0] for one in rankers]
    surplus = features.get(SURPLUS, 0)
    agree = (features.get("sound odds", 0) > 5) & (features.get("story", 0) > 0.15) & (surplus == 0)
    known = _UNLISTED + _SURPLUS_WEIGHT * surplus + _AGREEMENT * agree
    return np.asarray(_SHARPNESS * (np.mean(each, axis=0) + known), np.float32)


def fixed_log_odds(features: Features) -> Floats:
    """For streams or lexicons too small to train on."""
    odds = np.full(len(features["target name"]), _FIXED_BIAS, np.float32)
    for name, (weight, lowest, highest) in _FIXED_WEIGHTS.items():
        if name in features:
            odds += weight * np.clip(features[name], lowest, highest, dtype=np.float32)
    return odds


def probabilities(log_odds: Floats, starts: Ints) -> Floats:
    """Softmax within each group of rows and its "none", whose log odds are 0."""
    odds = np.exp(np.clip(log_odds, -40, 40))
    return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts[:-1]) + 1, np.diff(starts)))


def train_ranker(
    features: Features, starts: Ints, right: Flags, none: Flags, weights: Floats, seed: int
) -> Ranker:
    """Maximise the probability, in each group, of all that may be right: some rows and perhaps "none".

    Groups are drawn in proportion to their `weights`. The generator is seeded: every run learns the same.
    """
    random = np.random.default_rng(seed)
    table = _table(features)
    mean, spread = table[:, :-1].mean(axis=0), table[:, :-1].std(axis=0) + 1e-3
    rows = np.ascontiguousarray(_standardised(table, mean, spread))
    width = rows.shape[1]
    inner = random.normal(0, width**-0.5, (width, _HIDDEN_UNITS)).astype(np.float32)
    outer = np.zeros(_HIDDEN_UNITS + width, np.float32)
    outer[-1] = -3
    moments = [[np.zeros_like(each), np.zeros_like(each)] for each in (inner, outer)]
    draws = random.choice(len(weights), (_STEPS, _TERMS_PER_STEP), p=weights / weights.sum())
    sizes = np.diff(starts)
    for step, groups in enumerate(draws, 1):
        chosen, own_starts = ranges(starts[groups], sizes[groups]), offsets_of(sizes[groups])
        batch = rows[chosen]
        log_odds, hidden = _forward(batch, inner, outer)
        believed = probabilities(log_odds, own_starts)
        wanted = believed * right[chosen]
        of_none = np.maximum(1 - np.add.reduceat(believed, own_starts[:-1]), 1e-7) * none[groups]
        wanted /= np.repeat(np.add.reduceat(wanted, own_starts[:-1]) + of_none, sizes[groups]) + 1e-30
        error = (believed - wanted) / _TERMS_PER_STEP
        gradients = (
            batch.T @ ((hidden > 0) * error[:, None]) * outer[:_HIDDEN_UNITS],
            np.append(error @ hidden, error @ batch),
        )
        rate = _RATE * min(1, 2 - 2 * step / (_STEPS + 1))
        for values, gradient, (first, second) in zip(
            (inner, outer), gradients, moments, strict=True
        ):  # AdamW
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            values -= rate * (first / (np.sqrt(second / (1 - 0.99**step)) + 1e-6) + _DECAY * values)
    return Ranker(mean, spread, inner, outer)


def _table(features: Features) -> Floats:
    """[pair, feature and a bias]."""
    learned = [values for name, values in features.items() if name != SURPLUS]
    return np.stack([*learned, np.ones(len(learned[0]))], dtype=np.float32).T


def _standardised(table: Floats, mean: Floats, spread: Floats) -> Floats:
    return np.asarray((table - np.append(mean, np.float32(0))) / np.append(spread, np.float32(1)))


def _forward(rows: Floats, inner: Floats, outer: Floats) -> tuple[Floats, Floats]:
    hidden = np.maximum(rows @ inner, 0)
    return hidden @ outer[:_HIDDEN_UNITS] + rows @ outer[_HIDDEN_UNITS:], hidden
