"""What a method hands back: scored pairs of terms and of bursts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.bursts import Bursts
from coburst.settings import CLUES

#: How many counterparts a term or burst keeps.
BEST_FEW = 3


@dataclass(frozen=True)
class Period:
    """Source bursts of about the same dates, and the target bursts that overlap any of those dates."""

    sources: Ints
    targets: Ints


def burst_groups(bursts: Bursts) -> tuple[list[Ints], Ints, Ints]:
    """Bursts that start in one week and last about as long, with each group's first and last day."""
    table = pl.DataFrame({"start": bursts.start, "end": bursts.end, "burst": np.arange(len(bursts))})
    start, end = pl.col("start"), pl.col("end")
    groups = table.group_by(week=start // 7, span=((end - start) // 7 + 1).log(2).ceil(), maintain_order=True)
    grouped = groups.agg("burst", start.min(), end.max())
    return (
        [rows.to_numpy() for rows in grouped["burst"]],
        grouped["start"].to_numpy(),
        grouped["end"].to_numpy(),
    )


@dataclass(frozen=True)
class Scored:
    """Frames in the columns of `scored_table`; `alignments` also has `sense`."""

    translations: pl.DataFrame
    alignments: pl.DataFrame
    #: How the scores came about, in a sentence.
    outcome: str
    #: If the method has its own way to find them: as `derived.phrases` gives them.
    phrases: pl.DataFrame | None = None


def scored_table(pairs: Pairs, score: Floats, seed: Flags | bool, clues: Features) -> pl.DataFrame:
    """`source`, `target`, `score`, `seed`, and a column per clue, null where it was not used."""
    table = pl.DataFrame(
        {"source": pairs.source, "target": pairs.target, "score": score, "seed": np.full(len(pairs), seed)},
        {"source": pl.Int32, "target": pl.Int32, "score": pl.Float32, "seed": pl.Boolean},
    )
    return table.with_columns(
        pl.Series(name, clues[name], pl.Float32) if name in clues else pl.lit(None, pl.Float32).alias(name)
        for name in CLUES
    )


def best_few(table: pl.DataFrame, then_by: Sequence[str] = ("story", "burst")) -> pl.DataFrame:
    """Each source's best rows, with their `rank` from 1."""
    order = ["source", "score", *then_by, "target"]
    ordered = table.sort(order, descending=[False, *[True] * (len(order) - 2), False], nulls_last=True)
    return ordered.with_columns(rank=pl.int_range(1, pl.len() + 1).over("source")).filter(
        pl.col("rank") <= BEST_FEW
    )
