"""How much of a sentence is really found on the other side, as against placed there by position alone."""

import numpy as np

from coburst.arrays import Flags, Floats, Ints, group_max, kernel
from coburst.blocks.bitext import Bitext, TaggedText
from coburst.languages.grammar.base import CONTENT

TELLING = 0.15  # The affinity at which a link counts half as evidence.
UNTRANSLATED = 0.4  # A sentence with less than this share of the pair's best support has no counterpart.
LEAST_SUPPORT = 0.15  # Nor has a long one with less support than this.


@kernel
def support(
    source_starts: Ints, target_starts: Ints, links: Floats, affinity: Floats
) -> tuple[Floats, Floats]:
    """For each Chinese and each English token, how well its best link is founded on meaning, from 0 to 1."""
    source, target = np.zeros(source_starts[-1], np.float32), np.zeros(target_starts[-1], np.float32)
    cell = 0
    for pair in range(len(source_starts) - 1):
        for i in range(source_starts[pair], source_starts[pair + 1]):
            for j in range(target_starts[pair], target_starts[pair + 1]):
                # One direction alone gives a half: it must put every word somewhere.
                if links[cell] > 0.5:
                    founded = min(4 * links[cell] - 2, 1) * affinity[cell] / (affinity[cell] + TELLING)
                    source[i], target[j] = max(source[i], founded), max(target[j], founded)
                cell += 1
    return source, target


def _mean_by(groups: Ints, side: TaggedText, values: Floats) -> tuple[Floats, Floats]:
    """Each group's mean, in which other words count only if it has no content words, and their number."""
    weights = np.where(side.tagged(CONTENT), 1, 1e-6)
    counts = np.bincount(groups, weights).astype(np.float64)
    return np.bincount(groups, values * weights) / counts, counts


def pair_scores(bitext: Bitext, source: Floats, target: Floats) -> Floats:
    """The support of each pair's less supported side."""
    sides = ((bitext.source, source), (bitext.target, target))
    return np.asarray(np.min([_mean_by(side.owner, side, values)[0] for side, values in sides], axis=0))


def untranslated(side: TaggedText, values: Floats) -> Flags:
    """The tokens of sentences that the other side does not render."""
    is_end = np.array([side.grammar.language.sentence_ends.issuperset(word) for word in side.vocabulary])[
        side.ids
    ]
    opens = np.roll(is_end, 1)
    opens[side.starts[:-1]] = True
    sentence = np.cumsum(opens) - 1
    means, counts = _mean_by(sentence, side, values)
    owner = side.owner[opens]
    best = group_max(owner, means, len(side.sentences))
    outshone = (means < UNTRANSLATED * best[owner]) & (counts >= 2)
    return np.asarray((outshone | (means < LEAST_SUPPORT) & (counts >= 5))[sentence])
