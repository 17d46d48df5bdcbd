"""Linking two streams: the same steps before and after, whichever method finds the links."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import ranks
from coburst.decipher.lexicon import SCHEMA
from coburst.decipher.linking.bootstrap import bootstrap
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.nearest import Window
from coburst.decipher.linking.seeds import lexicon_entries
from coburst.decipher.linking.settings import SEED_SCORE, LinkSettings
from coburst.decipher.linking.side import Side, side_of
from coburst.loader.terms import Terms
from coburst.papers.dubey import link_by_names
from coburst.scores import LIKELY

_METHODS = {"bootstrap": bootstrap, "paper": link_by_names}
_MOST_LINKS = _MOST_TRANSLATIONS = 5
_LOWEST_SCORE = 0.05


@dataclass(frozen=True)
class Linking:
    """Both frames are best first, and `rank` counts from 1 among the rows of one source.

    `links`: `source` and `target` (places in their corpora), `score`, `rank`, `days_apart`.
    `dictionary`: `source`, `target`, `score`, `rank`, `status` ("known" to the lexicon, or "new"), `name`,
    `stories` (how many links show it), `source_display`, `target_display`.
    """

    links: pl.DataFrame
    dictionary: pl.DataFrame

    def days_apart(self) -> dict[int, int]:
        """How many source stories have a likely best link at each distance in days."""
        best = self.links.filter(pl.col("rank") == 1, pl.col("score") >= LIKELY)
        return dict(sorted(best["days_apart"].value_counts().iter_rows()))


def link_streams(
    source: Terms,
    target: Terms,
    windows: Sequence[Window],
    lexicon: pl.DataFrame | None = None,
    settings: LinkSettings | None = None,
    deciphered: pl.DataFrame | None = None,
) -> Linking:
    """Link stories and induce a dictionary.

    `lexicon` and `deciphered` have the columns `source`, `target` and `name`. Linking starts from both,
    but only the lexicon's entries count as known.
    """
    settings = settings or LinkSettings()
    own, other = side_of(source), side_of(target)
    known, mined = (
        lexicon_entries(own, other, pl.DataFrame(schema=SCHEMA) if each is None else each)
        for each in (lexicon, deciphered)
    )
    links, found = _METHODS[settings.method](
        own, other, windows, pl.concat([known, mined]), settings.keep or _MOST_LINKS
    )
    return Linking(_best_links(own, other, links, settings.keep), _best_entries(own, other, found, known))


def together(volumes: Sequence[Linking]) -> Linking:
    """An entry has its best score in any volume, and the stories of all."""
    links = pl.concat(each.links for each in volumes).sort("score", descending=True, maintain_order=True)
    entries = pl.concat(each.dictionary for each in volumes)
    return Linking(links, _ranked(entries.with_columns(pl.col("stories").sum().over("source", "target"))))


def induce_lexicon(
    source: Terms, target: Terms, windows: Sequence[Window], known: pl.DataFrame | None = None
) -> pl.DataFrame:
    """A lexicon for two languages that have none, or only a few `known` entries."""
    return confident(link_streams(source, target, windows, known).dictionary)


def confident(dictionary: pl.DataFrame) -> pl.DataFrame:
    """The entries that are sure enough to build on, as a lexicon with their `score`."""
    return dictionary.filter(pl.col("score") >= SEED_SCORE).select(*SCHEMA, "score")


def _best_links(source: Side, target: Side, links: Links, keep: int | None) -> pl.DataFrame:
    scores = links.probabilities.astype(np.float64)
    table = pl.DataFrame(
        {
            "source": links.sources,
            "target": links.targets,
            "score": scores,
            "rank": ranks(links.sources, scores) + 1,
            "days_apart": target.days[links.targets] - source.days[links.sources],
        }
    )
    has_a_chance = (pl.col("rank") == 1) | (pl.col("score") >= _LOWEST_SCORE) & (
        pl.col("rank") <= _MOST_LINKS
    )
    table = table.filter(has_a_chance if keep is None else pl.col("rank") <= keep)
    return table.sort("score", descending=True, maintain_order=True)


def _ranked(entries: pl.DataFrame) -> pl.DataFrame:
    return (
        entries.sort("score", "source", "target", descending=[True, False, False])
        .unique(["source", "target"], keep="first", maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("source"))
        .filter(pl.col("rank") <= _MOST_TRANSLATIONS)
    )


def _best_entries(source: Side, target: Side, found: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    # Numbers, and words left in Latin letters, help to link stories but are no entries.
    worded = [
        pl.col(column).str.contains(r"\p{L}" if side.is_latin else r"[\p{L}--\p{Latin}]")
        for column, side in (("source", source), ("target", target))
    ]
    found = _ranked(found.filter(*worded, pl.col("score") >= _LOWEST_SCORE))
    pair = pl.concat_str(pl.col("source", "target").list.join(" "), separator="\t")
    as_words = pl.DataFrame(
        {"source": source.words_in(found["source"]), "target": target.words_in(found["target"])}
    )
    listed = as_words.select(pair).to_series().is_in(known.select(pair).to_series().implode())
    return found.select(
        "source",
        "target",
        "score",
        "rank",
        pl.when(listed).then(pl.lit("known")).otherwise(pl.lit("new")).alias("status"),
        "name",
        pl.col("stories").round().clip(1).cast(pl.Int32),
        "source_display",
        "target_display",
    )
