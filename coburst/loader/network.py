"""A stream's burst information network (Ge et al., section 2)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from coburst.arrays import Ints, ranges, ranks, row_numbers, top_products
from coburst.loader.bursts import Baseline, Bursts, find_bursts, stories_within
from coburst.loader.nodes import may_burst
from coburst.loader.terms import ADJACENT_ABOVE, Terms

#: Each burst keeps its heaviest edges, so that a big story does not become a clique of thousands.
NEIGHBOURS = 4


@dataclass(frozen=True)
class Edges:
    """Pairs of bursts."""

    first: Ints
    second: Ints
    weight: Ints

    @staticmethod
    def of(table: pl.DataFrame) -> "Edges":
        return Edges(*table.cast(pl.Int32).sort("first", "second", "weight").to_numpy().T)


@dataclass(frozen=True)
class Network:
    """The terms are there at once. Asking for bursts or edges waits until the graph has given them."""

    class Parts(NamedTuple):
        bursts: Bursts
        co_occurs: Edges  # each pair once
        precedes: Edges

    terms: Terms
    parts: Callable[[], Parts]

    @property
    def bursts(self) -> Bursts:
        return self.parts().bursts

    @property
    def co_occurs(self) -> Edges:
        return self.parts().co_occurs

    @property
    def precedes(self) -> Edges:
        return self.parts().precedes

    @property
    def table(self) -> pl.DataFrame:
        """A row per burst: `text`, `start`, `end` and `stories`."""
        bursts, text = self.bursts, self.terms.table["text"].gather(self.bursts.term)
        table = pl.DataFrame(
            {"text": text, "start": bursts.start, "end": bursts.end, "stories": bursts.stories}
        )
        return table.cast({"start": pl.Int32, "end": pl.Int32, "stories": pl.Int64})


def build_network(terms: Terms, usual: Baseline | None = None) -> Network:
    days = terms.corpus.days
    per_day = terms.originals.sum() / max(1, len(np.unique(days)))
    nodes = np.flatnonzero(may_burst(terms))
    usual = usual and replace(usual, rates=usual.rates[nodes])
    bursts = find_bursts(terms.mentions[nodes], days, terms.originals, fewest_stories(per_day), usual)
    bursts = replace(bursts, term=nodes[bursts.term])
    parts = Network.Parts(
        bursts, _co_occurrence(terms, bursts, lightest_edge(per_day)), _adjacency(terms, bursts)
    )
    return Network(terms, lambda: parts)


def fewest_stories(stories_per_day: float) -> int:
    """How many stories make a burst: 2 in a trickle, 3 at 300 a day, 6 at 30,000."""
    return max(2, round(1.5 * np.log10(max(stories_per_day, 1)) - 0.5))


def lightest_edge(stories_per_day: float) -> int:
    """How many shared stories make an edge: 2 in a trickle, 3 at 300 a day, 9 at 30,000."""
    return max(2, round(0.7 * stories_per_day**0.25))


def _co_occurrence(terms: Terms, bursts: Bursts, lightest: int) -> Edges:
    stories = stories_within(
        terms.mentions, bursts.term, bursts.start, bursts.end, terms.corpus.days, terms.originals
    )
    shared = top_products(stories, stories.T.tocsr(), 2 * NEIGHBOURS, lightest - 0.5)
    first, second, weight = row_numbers(shared), shared.indices, shared.data
    texts = terms.table["text"].gather(bursts.term)
    if terms.language.spaced:
        texts = " " + texts + " "
    # A phrase shares every story with its own parts, which says nothing.
    ends, a, b = pl.DataFrame({"a": texts.gather(first), "b": texts.gather(second)}), pl.col("a"), pl.col("b")
    apart = ~ends.select(a.str.contains(b, literal=True) | b.str.contains(a, literal=True))["a"].to_numpy()
    first, second, weight = first[apart], second[apart], weight[apart]
    kept = ranks(first, weight) < NEIGHBOURS
    edges = {"first": np.minimum(first, second), "second": np.maximum(first, second), "weight": weight}
    return Edges.of(pl.DataFrame(edges).filter(kept).cast(pl.Int32).unique())


def _adjacency(terms: Terms, bursts: Bursts) -> Edges:
    """Bursts whose terms stand side by side in many stories while both last."""
    starts = np.searchsorted(bursts.term, np.arange(len(terms) + 1))
    counts = np.diff(starts)
    left, right = terms.adjacent.T
    pair = np.repeat(np.arange(len(left)), counts[left])
    first = ranges(starts[left], counts[left])
    pair, first, second = (
        np.repeat(pair, counts[right[pair]]),
        np.repeat(first, counts[right[pair]]),
        ranges(starts[right[pair]], counts[right[pair]]),
    )
    start = np.maximum(bursts.start[first], bursts.start[second])
    end = np.minimum(bursts.end[first], bursts.end[second])
    meet = (start <= end) & (first != second)
    stories = stories_within(
        terms.adjacent_mentions, pair[meet], start[meet], end[meet], terms.corpus.days, terms.originals
    )
    edges = pl.DataFrame({"first": first[meet], "second": second[meet], "weight": np.diff(stories.indptr)})
    return Edges.of(edges.group_by("first", "second").sum().filter(pl.col("weight") > ADJACENT_ABOVE))
