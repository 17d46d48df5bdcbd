"""From translations of terms to alignments of bursts, and what a word refers to in each of its bursts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from coburst.arrays import Ints, row_numbers
from coburst.decipher.clues.story import StoryClue
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import LOWEST_SCORE, Period, scored_table
from coburst.loader.bursts import Bursts, stories_within
from coburst.loader.network import Network

#: The association, within one burst, from which a name is taken to be what the word refers to.
_REFERS = 0.12


def align_bursts(
    source: Network,
    target: Network,
    translations: pl.DataFrame,
    rejected: Pairs,
    periods: Sequence[Period],
    story: StoryClue,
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
    referents = overlapping(_referents(source, target, translations, rejected, story), "node")
    referents = referents.sort("story", "target", descending=True).unique("source", keep="first")
    general = general.join(referents, on=["source", "target"], how="anti")
    return pl.concat([referents.with_columns(sense=True), general.with_columns(sense=False)])


def _candidates(bursts: Bursts, by_period: list[Ints]) -> pl.DataFrame:
    rows = np.concatenate([np.empty(0, np.int32), *by_period])
    period = np.repeat(np.arange(len(by_period)), [len(each) for each in by_period])
    columns = {"period": period, "node": rows, "term": bursts.term[rows]}
    return pl.DataFrame(columns | {"start": bursts.start[rows], "end": bursts.end[rows]}).cast(pl.Int32)


def _referents(
    source: Network, target: Network, translations: pl.DataFrame, rejected: Pairs, story: StoryClue
) -> pl.DataFrame:
    """Source bursts, and the target names that they stand for: 央行 and European Central Bank."""
    bursts, terms, names = source.bursts, source.terms, target.terms
    words, is_name = names.table["words"], pl.lit(names.table["name"])
    # A full name has one referent. A common noun or a family name may have many.
    heads = translations.filter(pl.col("score") >= 0.5).filter(
        ~is_name.gather("target") | (pl.lit(words.list.len()).gather("target") == 1)
    )
    heads = heads.select(term="source", word=pl.lit(words.list.last()).gather("target"))
    open_to_it = np.zeros(len(terms), bool)
    open_to_it[heads["term"].to_numpy()] = True
    open_to_it &= (names.numbers(terms.table["text"]) < 0) & (
        terms.table["text"].str.len_chars().to_numpy() <= (4 if not terms.language.joiner else 99)
    )
    rows = np.flatnonzero(open_to_it[bursts.term] & (np.bincount(bursts.term)[bursts.term] > 1))
    mentions = stories_within(
        terms.mentions,
        bursts.term[rows],
        bursts.start[rows],
        bursts.end[rows],
        terms.corpus.days,
        terms.originals,
    )
    strongest = story.strongest(mentions, 20)
    pairs, association = Pairs(rows[row_numbers(strongest)], strongest.indices), np.minimum(strongest.data, 1)
    whole = names.column("name") & (np.maximum(names.column("left"), names.column("right")) < 0.6)
    whole &= ~names.table["display"].str.contains(" and |['’]s ").to_numpy()
    kept = (
        whole[pairs.target]
        & (association >= _REFERS)
        & ~rejected.holds(Pairs(bursts.term[pairs.source], pairs.target))
    )
    pairs, association = pairs[kept], association[kept]

    found = pl.DataFrame(
        {
            "term": bursts.term[pairs.source].astype(np.int32),
            "words": words.gather(names.expanded[pairs.target]),
        }
    )
    own = pl.col("words")
    found = (
        found.with_row_index()
        .filter(own.list.len() > 1)
        .with_columns(word=own.list.gather([0, -1]))
        .explode("word")
    )
    ordinary = pl.element().is_in(names.table.filter(~pl.col("name"))["text"].implode())
    person = (own.list.len() == 2) & ~own.list.eval(ordinary).list.any() & (pl.col("word") == own.list.last())
    fits = found.join(heads, on=["term", "word"]).filter(person | ~pl.lit(terms.table["name"]).gather("term"))
    holds = np.unique(fits["index"].to_numpy())
    return scored_table(pairs[holds], 0.5 + association[holds] / 2, False, {"story": association[holds]})
