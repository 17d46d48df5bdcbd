"""Terms within terms: 泽连斯基 in 总统泽连斯基, Lago in Mar-a-Lago."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max, matrix, ranges
from coburst.decipher.pairs import Pairs
from coburst.loader.terms import Terms

#: Units past this many are not looked at, so that a set of units fits the bits of an integer.
MOST_UNITS = 30


def units_of(terms: Terms) -> pl.Series:
    """What each term is composed of: words, or characters in a language without spaces."""
    return terms.table["words"] if terms.language.spaced else terms.table["text"].str.split("")


def ends_in_category(terms: Terms) -> Flags:
    """Whether a term's last character says what kind of thing it names: a province, a party."""
    return terms.table["text"].str.tail(1).is_in(list(terms.language.categories)).to_numpy()


@dataclass(frozen=True)
class Parts:
    sizes: Ints  # [term], in units
    runs: pl.DataFrame  # each `term`'s shorter runs of units, as a `part` and a `mask` of bits
    terms: Matrix  # [term, the terms among its runs]


def find_parts(terms: Terms) -> Parts:
    sizes = np.minimum(units_of(terms).list.len().to_numpy(), MOST_UNITS).astype(np.int32)
    spans = pl.DataFrame(
        [
            (size, start, length)
            for size in np.unique(sizes).tolist()
            for length in range(1, size)
            for start in range(size - length + 1)
        ],
        dict.fromkeys(("size", "start", "length"), pl.Int32),
        orient="row",
    )
    start, length = pl.col("start"), pl.col("length").cast(pl.Int64)
    if terms.language.spaced:
        part, whole = pl.col("words").list.slice(start, length).list.join(" "), pl.col("words").list.join(" ")
    else:
        part, whole = pl.col("text").str.slice(start, length), pl.col("text")
    numbered = terms.table.select("text", "words", size=sizes).with_row_index("term")
    runs = numbered.join(spans, on="size", maintain_order="left_right").select(
        "term", part=part, mask=(2**length - 1) * 2 ** start.cast(pl.Int64)
    )
    inner = runs.join(numbered.select(part=whole, inner="term"), on="part")
    shape = (len(terms), len(terms))
    return Parts(sizes, runs, matrix(inner["term"].to_numpy(), inner["inner"].to_numpy(), 1, shape))


@dataclass(frozen=True)
class Nesting:
    """Pairs that differ only in that one side's term holds the other's, as rows of a list of pairs."""

    outer: Ints
    inner: Ints
    count: int

    def best_inner(self, values: Floats, floor: float) -> Floats:
        best: Floats = group_max(self.outer, values[self.inner], self.count, floor)
        return best

    def best_outer(self, values: Floats, floor: float) -> Floats:
        best: Floats = group_max(self.inner, values[self.outer], self.count, floor)
        return best


def nesting(pairs: Pairs, parts: Parts, of_source: bool) -> Nesting:
    terms, starts = pairs.source if of_source else pairs.target, parts.terms.indptr
    counts = np.diff(starts)[terms]
    outer = np.repeat(np.arange(len(pairs), dtype=np.int32), counts)
    shorter = parts.terms.indices[ranges(starts[terms], counts)]
    inner = (
        pairs.find(shorter, pairs.target[outer]) if of_source else pairs.find(pairs.source[outer], shorter)
    )
    return Nesting(outer[inner >= 0], inner[inner >= 0], len(pairs))
