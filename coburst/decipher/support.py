"""How far one line of evidence bears a pair out, where the ranker has learned only from the engine's finds.

Each of those finds had a counterpart, while most terms of independent news have none. Among a hundred wrong
candidates one will sound rather alike, as пенсия (pension) and Pence do, and the ranker cannot know that.
"""

import numpy as np
from scipy.special import expit, logit

from coburst.arrays import Floats, Matrix
from coburst.decipher.linking.dictionary import cells_at
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.terms import Terms


def support(pairs: Pairs, features: Features, dictionary: Matrix, source: Terms) -> Floats:
    """The highest score that each pair may have. `dictionary` holds the scores of induced pairs of terms."""

    def value(name: str, missing: float = 0) -> Floats:
        return features.get(name, np.full(len(pairs), missing, np.float32))

    induced, is_name = cells_at(dictionary, pairs.source, pairs.target), source.column("name")
    # Capitals or a segmenter may show that the source is a common word.
    is_no_name = ~is_name[pairs.source] & (is_name.mean() > 0.1) & features["target name"]
    by_sound = (
        0.45 * np.maximum(value("sound odds"), value("sound of the rest"))
        + 0.9 * np.log(value("forward", 0.2) + 0.01)  # the target is in the stories linked to the source's
        + 0.8 * np.log(induced + 0.02)
        - 0.3
    )
    by_stories = 1.5 * logit(induced.clip(1e-4, 0.999)) + 0.8
    by_parts = (value("source translated") > 0.99) * np.sqrt(value("weakest word")) * (1 - value("surplus"))
    heard_or_seen = expit(np.maximum(by_sound, by_stories) - 1.5 * is_no_name)
    return np.asarray(np.maximum.reduce([heard_or_seen, by_parts, np.sqrt(value("whole gloss"))]), np.float32)
