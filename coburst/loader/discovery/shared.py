"""What both ways of discovering terms share: their result, and how a term is usually printed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, kernel
from coburst.loader.corpus import Corpus
from coburst.loader.grams import Grams

LONGEST_TERM = 7  # words
VOTES = 12  # occurrences of a term that are sampled to see how it is printed, and what stands beside it


@dataclass(frozen=True)
class Discovery:
    grams: Grams
    chosen: Ints  # ascending grams
    printed: Ints  # [chosen, LONGEST_TERM]: the commonest spellings, then -1
    is_name: Flags  # [chosen]
    inside: Floats  # [chosen, 2]: how often the commonest word that could belong to it precedes, and follows


def scaled(threshold: float, grams: Grams) -> float:
    """Mutual information cannot exceed the log of the text's length, so short texts get lower thresholds."""
    return float(threshold * min(1, np.log(len(grams.positions[0]) + 1) / 15))


def commonest_spellings(
    corpus: Corpus, grams: Grams, wanted: Ints, say: Callable[[Ints, Ints], Floats] | None = None
) -> Ints:
    """How each gram is usually printed. `say` weighs its occurrences, given their positions and lengths."""
    offsets, positions = grams.occurrences(wanted, VOTES)
    lengths = grams.length[wanted]
    weight = (
        say(positions, np.repeat(lengths, np.diff(offsets))) if say else np.ones(len(positions), np.float32)
    )
    winners = _elect(corpus.tokens, offsets, positions, lengths, weight)
    places = np.arange(LONGEST_TERM)
    spellings = corpus.tokens[np.minimum(winners[:, None] + places, len(corpus.tokens) - 1)]
    return np.where(places < lengths[:, None], spellings, -1)


@kernel
def _elect(tokens: Ints, offsets: Ints, positions: Ints, lengths: Ints, weights: Floats) -> Ints:
    """For each gram, the first of its positions whose spelling has the most weight."""
    winners, spelled = np.empty(len(lengths), np.int64), np.empty(VOTES, np.int64)
    for gram in range(len(lengths)):
        first, voters, most = offsets[gram], offsets[gram + 1] - offsets[gram], -1.0
        for i in range(voters):
            spelled[i] = 0
            for token in tokens[positions[first + i] : positions[first + i] + lengths[gram]]:
                spelled[i] = spelled[i] * 1_000_003 + token
        for i in range(voters):
            votes = 0.0
            for j in range(voters):
                votes += weights[first + j] * (spelled[j] == spelled[i])
            if votes > most:
                winners[gram], most = positions[first + i], votes
    return winners
