"""A dictionary of words from linked stories: association, then competitive linking (Melamed 2000)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy.special import expit

from coburst.arrays import Floats, Ints, Matrix, row_numbers, scaled, top_products
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.matching import compete
from coburst.decipher.linking.side import Side

_CANDIDATES = 32
#: Links this many days apart are taken to report different events, and so to be separate evidence.
EVENT_DAYS = 7


@dataclass(frozen=True)
class Evidence:
    """Linked stories, a row per link."""

    source: Side
    target: Side
    links: Links
    weights: Floats

    @cached_property
    def own(self) -> Matrix:
        """[link, source word]"""
        return self.source.stories[self.links.sources]

    @cached_property
    def other(self) -> Matrix:
        """[link, target word]"""
        return self.target.stories[self.links.targets]

    def turned(self) -> "Evidence":
        links = replace(self.links, sources=self.links.targets, targets=self.links.sources)
        return Evidence(self.target, self.source, links, self.weights)


def companions(own: Matrix, other: Matrix, weights: Floats, keep: int) -> Matrix:
    """Counts of the links that each column of `own` shares with its `keep` closest columns of `other`."""
    damping = np.maximum(other.T @ weights, 1) ** 0.3
    found = top_products(own.T.tocsr(), scaled(other, rows=weights, columns=1 / damping), keep)
    return scaled(found.sorted_indices(), columns=damping)


def cells_at(table: Matrix, rows: Ints, columns: Ints) -> Floats:
    return np.asarray(table[rows, columns], np.float32).ravel() if len(rows) else np.zeros(0, np.float32)


def induce_words(evidence: Evidence, known: Matrix, sound_of: Callable[[Ints, Ints], Floats]) -> pl.DataFrame:
    """Word pairs: `source` and `target` (numbers), `stories`, `sound` and `score`.

    Words compete only within a pair of stories, so a word may have several translations and several forms.
    """
    own, other, weights = evidence.own, evidence.other, evidence.weights
    pairs = companions(own, other, weights, _CANDIDATES)
    sources, targets, together = row_numbers(pairs), pairs.indices, pairs.data
    seen, seen_other = (own.T @ weights)[sources], (other.T @ weights)[targets]
    sound, listed = sound_of(sources, targets), cells_at(known, sources, targets)
    favour = 1 + 4 * expit(sound - 2) + 4 * listed
    chance = seen * seen_other / max(weights.sum(), 1)
    counts = np.maximum(together - chance, 0.01 * together)
    periods = evidence.source.days[evidence.links.sources] // EVENT_DAYS
    for _ in range(2):
        pairs.data = counts / (seen + 1) * (counts / (seen_other + 1)) ** 0.4 * favour
        joined, unrivalled, events = compete(own, other, pairs, weights, periods)
        counts = joined + 0.1 * counts
    closeness = (together / (seen + seen_other)) ** 3
    rivals = np.bincount(sources, closeness)[sources] / closeness
    share, some = joined / (seen + 1), np.maximum(joined, 1e-6)
    letters = evidence.target.table["text"].str.len_chars().to_numpy()[targets]
    likeness = evidence.links.similarity.mean() if len(weights) else 1
    distinctness = np.maximum(unrivalled * events, 1e-12) / some**2
    odds = (
        1.2 * np.log(events.clip(1e-6, 5))  # seen in separate events
        + 2.2 * share  # in most of the word's stories
        + 0.35 * np.log(some / (seen + 1))
        + 0.2 * np.log(distinctness)  # not among many leftovers, nor in a formula
        - 0.2 * np.log(rivals)  # no other word keeps it company as closely
        + 0.33 * sound.clip(0, 7)
        + 0.6 * np.log(letters.clip(1, 7) if evidence.target.is_latin else 6)  # no stray initial
        + 2.5 * listed**2  # in the lexicon
        + np.log(min(1, 2 * likeness))  # from stories that say much the same
        - 1.7
    )
    found = {"source": sources, "target": targets, "stories": joined, "sound": sound, "score": expit(odds)}
    return (
        pl.DataFrame(found).filter(pl.col("stories") > 0).cast({"stories": pl.Float64, "score": pl.Float64})
    )
