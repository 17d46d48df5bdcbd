"""From translations of terms to alignments of bursts, and what a word refers to in each of its bursts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from coburst.arrays import Ints
from coburst.decipher.clues.story import StoryClue
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import Parts
from coburst.decipher.scored import LOWEST_SCORE, Period, scored_table
from coburst.loader.bursts import Bursts, stories_within
from coburst.loader.network import Network

#: The association, within one burst, from which a name is taken to be what the word refers to.
_REFERS = 0.2


def align_bursts(
    source: Network,
    target: Network,
    translations: pl.DataFrame,
    periods: Sequence[Period],
    story: StoryClue,
    target_parts: Parts,
) -> pl.DataFrame:
    """Each burst aligns with the overlapping bursts of its term's translations, and of its referent."""
    own, other = (
        _candidates(source.bursts, [p.sources for p in periods]),
        _candidates(target.bursts, [p.targets for p in periods]),
    )

    def overlapping(wanted: pl.DataFrame, by: str) -> pl.DataFrame:
        met = own.join(wanted, left_on=by, right_on="source").join(
            other, left_on=["period", "target"], right_on=["period", "term"], suffix="_target"
        )
        met = met.filter(pl.col("start") <= pl.col("end_target"), pl.col("end") >= pl.col("start_target"))
        return met.select(
            pl.col("node").alias("source"), pl.col("node_target").alias("target"), *wanted.columns[2:]
        )

    general = overlapping(translations.filter(pl.col("score") >= LOWEST_SCORE), "term")
    referents = overlapping(_referents(source, target, translations, story, target_parts), "node")
    referents = referents.sort("story", "target", descending=True).unique("source", keep="first")
    general = general.join(referents, on=["source", "target"], how="anti")
    return pl.concat([referents.with_columns(sense=True), general.with_columns(sense=False)])


def _candidates(bursts: Bursts, by_period: list[Ints]) -> pl.DataFrame:
    rows = np.concatenate([np.empty(0, np.int32), *by_period])
    period = np.repeat(np.arange(len(by_period)), [len(each) for each in by_period])
    columns = {"period": period, "node": rows, "term": bursts.term[rows]}
    return pl.DataFrame(columns | {"start": bursts.start[rows], "end": bursts.end[rows]}).cast(pl.Int32)


def _referents(
    source: Network, target: Network, translations: pl.DataFrame, story: StoryClue, parts: Parts
) -> pl.DataFrame:
    """Source bursts and the target names that hold their term's translation: 央行 and European Central Bank."""
    bursts, terms, names = source.bursts, source.terms, target.terms
    likely = translations.filter(pl.col("score") >= 0.5)
    meanings = Pairs.of(likely["source"].to_numpy(), likely["target"].to_numpy())
    translated = np.zeros(len(terms), bool)
    translated[meanings.source] = True
    rows = np.flatnonzero(translated[bursts.term] & (np.bincount(bursts.term)[bursts.term] > 1))
    mentions = stories_within(
        terms.mentions,
        bursts.term[rows],
        bursts.start[rows],
        bursts.end[rows],
        terms.corpus.days,
        terms.originals,
    )
    strongest = story.strongest(mentions, 12)
    pairs, association = Pairs.stored_in(strongest), strongest.data
    whole = names.column("name") & (np.maximum(names.column("left"), names.column("right")) < 0.6)
    kept = whole[pairs.target] & (association >= _REFERS)
    pairs, association = pairs[kept], association[kept]
    pairs = Pairs(rows[pairs.source], pairs.target)
    shape = (len(terms), len(names))
    holds = (
        meanings.matrix(1, shape)[bursts.term[pairs.source]]
        .multiply(parts.terms[pairs.target])
        .getnnz(axis=1)
        > 0
    )
    pairs, association = pairs[holds], np.minimum(association[holds], 1)
    return scored_table(pairs, 0.5 + association / 2, False, {"story": association})
