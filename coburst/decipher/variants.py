"""Candidates that are one answer in several forms: Zelensky, Zelenskiy and Volodymyr Zelensky."""

from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from coburst.arrays import Flags, Floats, Ints
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import Parts
from coburst.loader.terms import Terms

_SIMILAR_SPELLING = 0.8
#: A longer form needs this share of the best one's probability, and this much more coverage.
_IN_THE_RUNNING, _CLEARLY = 0.01, 0.1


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
    nested = _holds(parts, first, second) | _holds(parts, second, first)
    same |= nested & name[first] & name[second]
    return same


def pool_variants(
    pairs: Pairs, probability: Floats, terms: Terms, parts: Parts, coverage: Callable[[Pairs], Floats]
) -> Floats:
    """Give each source's best candidate the probability of its other forms too, which are no rivals.

    A longer form takes its place if it has a clearly better `coverage` of the source: a given name is not
    what a family name stands for, nor does "youth unemployment" translate the word for its rate.
    """
    place = pairs.places(probability, 1)
    best = pairs.spread(np.flatnonzero(place == 0))
    others = np.flatnonzero((place > 0) & (probability > 0.003))
    longer = others[probability[others] > _IN_THE_RUNNING * probability[best[others]]]
    longer = longer[_holds(parts, pairs.target[longer], pairs.target[best[longer]])]
    longer = longer[coverage(pairs[longer]) > coverage(pairs[best[longer]]) + _CLEARLY]
    longer = longer[pairs[longer].places(probability[longer], 1) == 0]
    others = others[same_referent(terms, parts, pairs.target[best[others]], pairs.target[others])]
    others = np.union1d(others, longer)
    pooled = probability + np.bincount(best[others], probability[others], len(pairs))
    pooled[longer], pooled[best[longer]] = pooled[best[longer]], probability[longer]
    return np.asarray(np.minimum(pooled, 1), np.float32)


def _holds(parts: Parts, outer: Ints, inner: Ints) -> Flags:
    return np.asarray(parts.terms[outer, inner]).ravel() > 0 if len(outer) else np.zeros(0, bool)
