"""Training examples that the lexicon gives for free."""

from collections.abc import Collection

import numpy as np
from xxhash import xxh3_64_intdigest

from coburst.arrays import Flags, Floats, Ints
from coburst.decipher.candidates import Candidates
from coburst.decipher.listed import Listed
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import ends_in_category
from coburst.decipher.ranker import Examples
from coburst.loader.terms import Terms

#: The least and the most of the rarer words that are hidden, and how many are wanted.
_HIDDEN_WORDS, _WANTED_WORDS = (0.15, 0.5), 1000
_HIDDEN_NAMES = 0.6
#: The share of unlisted terms that may serve as wrong examples.
_REFUTED = 0.3
#: How much each kind of example counts, against a hidden common word.
_NAME_WEIGHT, _REFUTED_WEIGHT = 3.0, 0.3
#: A name's entry is right for these streams only if linked stories associate the two at least so much.
_BORNE_OUT = 0.04
#: The sound score from which another spelling of a hidden name is right, too.
_ALIKE = 6
#: The share of a hidden term's glosses from which the gloss is right, too.
_GLOSSED = 0.4


def hashes(terms: Terms) -> Ints:
    """A number for each term that looks random, but stays the same as the stream grows."""
    return np.array([xxh3_64_intdigest(text.encode()) >> 1 for text in terms.texts], np.int64)


def among_first(share: Floats | float, hashed: Ints) -> Flags:
    """Picks that share of the terms, by their `hashes`."""
    return np.asarray(hashed // 2**32 < share * 2**31)


class HiddenEntries:
    """Some of the lexicon's terms, which are ranked as if unknown and then marked right or wrong."""

    def __init__(self, source: Terms, listed: Listed) -> None:
        self.listed, self._is_name, self._hashes = listed, listed.names, hashes(source)
        # Linking cannot spare the commonest words.
        rare = source.column("stories") <= max(0.01 * len(source.corpus), 20)
        rare &= listed.open
        # A small stream must hide more of its words to have as many examples.
        words = np.clip(_WANTED_WORDS / (rare[np.unique(listed.pairs.source)].sum() + 1), *_HIDDEN_WORDS)
        self.terms = rare & among_first(np.where(self._is_name, _HIDDEN_NAMES, words), self._hashes)
        self._ends_in_category = ends_in_category(source)
        self._sizes = source.table["text"].str.len_chars().to_numpy().astype(np.int32)

    def examples(self, candidates: Candidates, clues: Collection[str]) -> Examples:
        pairs, heard = candidates.pairs, candidates.heard
        # The lexicon may give a full name where the term is only the family name.
        true = self.listed.pairs.holds(pairs)
        true |= self.listed.ends.holds(pairs) & (heard > 2) & (heard == pairs.best(heard))
        confirmed, refuted = self._confirmed(candidates, true), self._refuted(candidates, true)
        rows = np.flatnonzero((self.terms | self._any(pairs, refuted))[pairs.source] & candidates.found)
        own = pairs[rows]
        sources = own.source[own.starts[:-1]]
        hidden, right = (
            self.terms[sources],
            np.where(self.terms[own.source], confirmed[rows], ~refuted[rows]),
        )
        answered = hidden & self._any(own, right)[sources]
        weights = np.where(hidden, np.where(self._is_name[sources], _NAME_WEIGHT, 1), _REFUTED_WEIGHT)
        features = candidates.features(rows, clues)
        return Examples(features, own.starts, right, ~answered, weights, self._hashes[sources])

    def _any(self, pairs: Pairs, flags: Flags) -> Flags:
        """For each source term, whether one of its pairs is flagged."""
        return np.bincount(pairs.source[flags], minlength=len(self.terms)) > 0

    def _confirmed(self, candidates: Candidates, true: Flags) -> Flags:
        """The lexicon's spelling of a name may be unused by the news, which may have another."""
        pairs, association = candidates.pairs, candidates.association
        confirmed: Flags = true & (~self._is_name[pairs.source] | (association > _BORNE_OUT))
        unanswered = self._is_name & ~self._any(pairs, confirmed)
        confirmed |= unanswered[pairs.source] & (candidates.heard > _ALIKE) & (association > 2 * _BORNE_OUT)
        # What the papers put in brackets after a name is right, too, unless the name only sounds like a part.
        gloss = candidates.material.glosses.features(pairs)
        is_glossed = np.minimum(gloss["whole gloss"], gloss["stories glossed so"]) > _GLOSSED
        is_glossed &= pairs.best(candidates.heard) < np.maximum(candidates.heard, _ALIKE / 2) + 1
        return confirmed | is_glossed & self._is_name[pairs.source]

    def _refuted(self, candidates: Candidates, true: Flags) -> Flags:
        """A run of words that holds a listed term, or is a piece of one, does not mean what it means."""
        pairs, within = candidates.pairs, candidates.within
        outer, inner = pairs.source[within.outer], pairs.source[within.inner]
        suffixed = self._ends_in_category[outer] & (self._sizes[outer] == self._sizes[inner] + 1)
        wrong = np.zeros(len(pairs), bool)
        wrong[within.outer[true[within.inner] & ~suffixed]] = True
        wrong[within.inner[true[within.outer] & ~suffixed]] = True
        wrong &= (~self.listed.terms & among_first(_REFUTED, self._hashes))[pairs.source]
        return wrong
