"""Training examples that the lexicon gives for free."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from xxhash import xxh3_64_intdigest

from coburst.arrays import Flags, Floats, Ints, group_max
from coburst.decipher.candidates import Candidates
from coburst.decipher.pairs import Pairs
from coburst.decipher.seeds import Seeds
from coburst.loader.terms import Terms

_HIDDEN_WORDS = 0.15
_HIDDEN_NAMES = 0.6
#: A name's entry is right for these streams only if linked stories associate the two at least so much.
_BORNE_OUT = 0.04
_ALIKE = 6
_REFUTED = 0.3
#: Against a hidden common word.
_NAME_WEIGHT = 3.0
_REFUTED_WEIGHT = 0.3


def lots(terms: Terms) -> Floats:
    """A number from 0 to 1 for each term, which stays the same as the stream grows."""
    return np.array([xxh3_64_intdigest(text.encode()) % 4096 for text in terms.texts]) / 4096


@dataclass(frozen=True)
class Examples:
    rows: Ints  # of the candidates
    right: Flags  # [row]: may be right
    none: Flags  # [source]: may have no counterpart
    weights: Floats  # [source]
    answered: int  # sources whose answer is known and among their candidates


class Teacher:
    """Hides some of the lexicon's terms, so that they are ranked as if unknown, and then marks them."""

    def __init__(self, source: Terms, target: Terms, seeds: Seeds) -> None:
        entries = seeds.entries.filter(pl.col("source_term") >= 0)
        self._is_name = np.zeros(len(source), bool)
        self._is_name[entries.filter("name")["source_term"].to_numpy()] = True
        self._listed, self._lots = seeds.covers(len(source)), lots(source)
        # Linking cannot spare the commonest words.
        rare = source.column("stories") <= max(0.01 * len(source.corpus), 20)
        self.hidden = (
            self._listed & rare & (self._lots < np.where(self._is_name, _HIDDEN_NAMES, _HIDDEN_WORDS))
        )
        self.hidden[seeds.identical.source] = False
        self._truth = seeds.pairs()
        names = entries.filter("name", pl.col("target_words").list.len().is_between(2, 4))
        ends = [
            (names["source_term"].to_numpy(), target.numbers(names["target_words"].list.get(end)))
            for end in (0, -1)
        ]
        self._short_names = Pairs.of(*np.concatenate([np.stack(end)[:, end[1] >= 0] for end in ends], axis=1))
        self._named = source.table["text"].str.tail(1).is_in(list(source.language.categories)).to_numpy()
        self._sizes = source.table["text"].str.len_chars().to_numpy().astype(np.int32)
        self._marked = False
        #: At most so many hidden terms will have their answer among their candidates.
        self.possible = int(self.hidden[np.unique(self._truth.source)].sum())

    def hide_nothing(self) -> None:
        self.hidden[:] = False

    def examples(self, candidates: Candidates) -> Examples:
        pairs, within = candidates.pairs, candidates.within
        if not self._marked:
            # The lexicon gives a full name where the term is only the family name.
            best = candidates.pairs.best(candidates.heard)
            self._truth |= pairs[
                self._short_names.holds(pairs) & (candidates.heard > 2) & (candidates.heard == best)
            ]
            self._marked = True
        true = self._truth.holds(pairs)
        borne_out = true & (~self._is_name[pairs.source] | (candidates.association > _BORNE_OUT))
        # The lexicon's spelling of a name may not be the news's.
        unanswered = (
            self.hidden & self._is_name & ~group_max(pairs.source, borne_out, len(self.hidden), False)
        )
        borne_out |= (
            unanswered[pairs.source] & (candidates.heard > _ALIKE) & (candidates.association > 2 * _BORNE_OUT)
        )
        # A run of words that holds a listed term, or is a piece of one, does not mean the same as that term.
        wrong = np.zeros(len(pairs), bool)
        outer, inner = pairs.source[within.outer], pairs.source[within.inner]
        suffixed = self._named[outer] & (self._sizes[outer] == self._sizes[inner] + 1)
        wrong[within.outer[true[within.inner] & ~suffixed]] = True
        wrong[within.inner[true[within.outer] & ~suffixed]] = True
        wrong &= ~self._listed[pairs.source] & (self._lots < _REFUTED)[pairs.source]
        refuted = group_max(pairs.source, wrong, len(self.hidden), False)
        rows = np.flatnonzero((self.hidden | refuted)[pairs.source])
        own = pairs[rows]
        sources = own.source[own.starts[:-1]]
        right = np.where(self.hidden[own.source], borne_out[rows], ~wrong[rows])
        answered = self.hidden[sources] & np.logical_or.reduceat(right, own.starts[:-1])
        weights = np.where(
            self.hidden[sources], np.where(self._is_name[sources], _NAME_WEIGHT, 1), _REFUTED_WEIGHT
        )
        return Examples(rows, right, ~answered, weights, int(answered.sum()))
