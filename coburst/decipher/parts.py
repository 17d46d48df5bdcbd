"""Terms within terms: 泽连斯基 in 总统泽连斯基, Lago in Mar-a-Lago."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints, Matrix, group_max, matrix, ranges
from coburst.decipher.pairs import Pairs
from coburst.loader.terms import Terms

#: Units past this many are not looked at, so that a set of units fits the bits of an integer.
MOST_UNITS = 30


def units_of(terms: Terms) -> pl.Series:
    """What each term is composed of: words, or characters in a language without spaces."""
    return terms.table["words"] if terms.language.joiner else terms.table["text"].str.split("")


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
    if terms.language.joiner:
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


def telling_units(terms: Terms, parts: Parts) -> Ints:
    """For each term, a mask of the units that a translation cannot leave out.

    It may leave out a name's dots and the category at its end. A short word of the segmenter's is one idea.
    """
    language, unit = terms.language, pl.element()
    optional = unit.is_in(["·", *language.stop_words]) if language.joiner else unit == "·"
    bit = 2 ** pl.int_range(pl.len(), dtype=pl.Int64).clip(0, MOST_UNITS)
    masks = units_of(terms).list.eval(bit * ~optional).list.sum().to_numpy()
    category = terms.table["text"].str.tail(1).is_in(list(language.categories)).to_numpy()
    one_word = (terms.table["words"].list.len() == 1).to_numpy() & (parts.sizes <= 3)
    return np.where(one_word, 0, masks & ((1 << (parts.sizes.astype(np.int64) - category)) - 1))


def ordinary_units(terms: Terms, parts: Parts) -> tuple[Ints, list[str]]:
    """For each term, a mask of the common words at its ends that are no names; and the rest of its text."""
    common = terms.table.filter(~pl.col("name"), pl.col("words").list.len() == 1).select(
        part="text", theirs="stories"
    )
    own = pl.lit(pl.Series(parts.sizes, dtype=pl.Int64)).gather("term")
    mask, stories = pl.col("mask"), pl.lit(terms.table["stories"]).gather("term")
    runs = parts.runs.filter(
        (mask % 2 == 1) | (mask >= 2 ** (own - 1)), (own > 3) | bool(terms.language.joiner)
    )
    found = (
        runs.join(common, on="part")
        .filter(pl.col("theirs") >= 2 * stories)
        .group_by("term")
        .agg(mask.bitwise_or())
    )
    masks = np.zeros(len(terms), np.int64)
    masks[found["term"].to_numpy()] = found["mask"].to_numpy()
    units, rest = units_of(terms).gather(found["term"]).to_list(), [""] * len(terms)
    for (term, bits), own_units in zip(found.iter_rows(), units, strict=True):
        rest[term] = "".join(unit for place, unit in enumerate(own_units) if not bits >> place & 1)
    return masks, rest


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
