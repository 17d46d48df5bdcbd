"""From translations of terms to alignments of bursts, and what a word refers to in each of its bursts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from coburst.arrays import Ints, row_numbers
from coburst.decipher.clues.story import StoryClue
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import Period, scored_table
from coburst.loader.bursts import Bursts, stories_within
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.scores import LIKELY, LOWEST_SCORE

#: The association, within one burst, from which a name is what a common noun refers to; and what a name does.
_REFERS, _NAME_REFERS = 0.08, 0.3
_SOMETIMES = 0.05
_LONGEST_NOUN = 4  # characters, in a language without spaces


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
    heads = _head_words(translations, terms, names)
    rows = np.flatnonzero(
        np.isin(bursts.term, heads["term"].to_numpy()) & (np.bincount(bursts.term)[bursts.term] > 1)
    )
    periods = bursts.term[rows], bursts.start[rows], bursts.end[rows]
    strongest = story.strongest(
        stories_within(terms.mentions, *periods, terms.corpus.days, terms.originals), 40
    )
    pairs, association = Pairs(rows[row_numbers(strongest)], strongest.indices), np.minimum(strongest.data, 1)
    term = bursts.term[pairs.source].astype(np.int32)
    whole = names.column("name") & (names.held < 0.6)
    whole &= ~names.table["display"].str.contains(r" (and|on) |['’]s |-\p{Lu}\w+$").to_numpy()
    kept = np.flatnonzero(
        whole[pairs.target] & (association >= _REFERS) & ~rejected.holds(Pairs(term, pairs.target))
    )

    own, word = pl.col("words"), pl.col("word")
    words = names.table["words"].gather(names.expanded[pairs.target[kept]])
    found = pl.DataFrame({"row": kept, "term": term[kept], "association": association[kept], "words": words})
    found = found.filter(own.list.len() > 1).with_columns(word=own.list.gather([0, -1])).explode("word")
    common = pl.element().is_in(names.table.filter(~pl.col("name"))["text"].implode())
    family_name = (own.list.len() == 2) & ~own.list.eval(common).list.any() & (word == own.list.last())
    title = (word == own.list.first()) & (pl.col("association") >= _NAME_REFERS)
    # A name may be short for a full name, but Nobel does not mean Nobel Foundation, nor David Camp David.
    by_noun = word.is_in(_common_nouns(names).implode()) & (pl.col("noun") | title)
    fits = found.join(heads, on=["term", "word"]).filter(by_noun | family_name)
    holds = np.unique(fits["row"].to_numpy())
    return scored_table(pairs[holds], 0.5 + association[holds] / 2, False, {"story": association[holds]})


def _common_nouns(terms: Terms) -> pl.Series:
    """The words that are sometimes printed without a capital, as "pope" and "typhoon" are."""
    words, uses = terms.words, terms.words.capitals.counts.sum(axis=1)
    lower, total = (
        np.bincount(words.of_spelling, each) for each in (uses * ~words.capitals.has_capital, uses)
    )
    return pl.Series(words.texts, dtype=pl.String).filter(lower > _SOMETIMES * total)


def _head_words(translations: pl.DataFrame, terms: Terms, names: Terms) -> pl.DataFrame:
    """The last `word` of each translation of a `term` that is a common `noun`, or a name of one word."""
    own, other = terms.table[translations["source"]], names.table[translations["target"]]
    short = own["text"].str.len_chars() <= _LONGEST_NOUN
    open_to_it = (
        (translations["score"] >= LIKELY) & (own["text"] != other["text"]) & (short | terms.language.spaced)
    )
    heads = pl.DataFrame(
        {"term": translations["source"], "word": other["words"].list.last(), "noun": ~own["name"]}
    )
    # A full name has one referent.
    return heads.filter(open_to_it & (~other["name"] | (other["words"].list.len() == 1)))
