"""Candidates that are one answer in several forms: Zelensky, Zelenskiy and Volodymyr Zelensky."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from coburst.arrays import Flags, Floats, Ints
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import Parts
from coburst.loader.terms import Terms

_SIMILAR_SPELLING = 0.8


def same_referent(terms: Terms, parts: Parts, first: Ints, second: Ints) -> Flags:
    """Whether two terms are spelled nearly alike, or are a name and its longer form or its acronym."""
    if not len(first):
        return np.zeros(0, bool)
    texts, expansion, name = terms.table["text"], terms.column("expansion"), terms.column("name")
    similarity = cpdist(
        texts.gather(first).to_list(), texts.gather(second).to_list(), scorer=Indel.normalized_similarity
    )
    same: Flags = (
        (similarity >= _SIMILAR_SPELLING) | (expansion[first] == second) | (expansion[second] == first)
    )
    nested = np.asarray(parts.terms[first, second] + parts.terms[second, first]).ravel() > 0
    same |= nested & name[first] & name[second]
    return same


def pool_variants(pairs: Pairs, probability: Floats, terms: Terms, parts: Parts) -> Floats:
    """Give each source's best candidate the probability of its other forms too, which are no rivals."""
    place = pairs.places(probability, 1)
    best = pairs.spread(np.flatnonzero(place == 0))
    others = np.flatnonzero((place > 0) & (probability > 0.003))
    others = others[same_referent(terms, parts, pairs.target[best[others]], pairs.target[others])]
    pooled = probability + np.bincount(best[others], probability[others], len(pairs))
    return np.asarray(np.minimum(pooled, 1), np.float32)
