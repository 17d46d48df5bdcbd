"""Story links and dictionary entries as they are stored, whichever method found them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import ranks
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.side import Side
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.loader.calendar import Ranges
from coburst.scores import LOWEST_SCORE

MOST_LINKS = _MOST_TRANSLATIONS = 5


@dataclass(frozen=True)
class Linking:
    """Both frames are best first, and `rank` counts from 1 among the rows of one source.

    `links`: `source` and `target` (places in their corpora), `score`, `rank`.
    `dictionary`: `source`, `target`, `score`, `rank`, `status` ("known" to the lexicon, or "new"), `name`,
    `stories` (how many links show it), `source_display`, `target_display`.
    """

    links: pl.DataFrame
    dictionary: pl.DataFrame

    def by_key(self, streams: Streams, days: Ranges) -> "Linking":
        """With only the links of the source's stories of some days, and with keys in place of places."""
        own, other = streams.source.terms.corpus, streams.target.terms.corpus
        sources, targets = self.links["source"].to_numpy(), self.links["target"].to_numpy()
        links = self.links.with_columns(source=own.keys[sources], target=other.keys[targets])
        return Linking(links.filter(days.hold(own.days[sources])), self.dictionary)


def merged_dictionary(parts: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """An entry has its best score in any volume, and the stories of all."""
    return _ranked(pl.concat(parts).with_columns(pl.col("stories").sum().over("source", "target")))


def best_links(links: Links, keep: int | None) -> pl.DataFrame:
    """`keep` for each source story; without it, the best one and any others that have a chance."""
    scores = links.probabilities.astype(np.float64)
    ends = {"source": links.sources, "target": links.targets}
    table = pl.DataFrame(ends | {"score": scores, "rank": ranks(links.sources, scores) + 1})
    rank = pl.col("rank")
    has_a_chance = (rank == 1) | (pl.col("score") >= LOWEST_SCORE) & (rank <= MOST_LINKS)
    table = table.filter(has_a_chance if keep is None else rank <= keep)
    return table.sort("score", descending=True, maintain_order=True)


def _ranked(entries: pl.DataFrame) -> pl.DataFrame:
    """Each pair once, at its best score."""
    return (
        entries.sort("score", "source", "target", descending=[True, False, False])
        .unique(["source", "target"], keep="first", maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("source"))
        .filter(pl.col("rank") <= _MOST_TRANSLATIONS)
    )


def best_entries(source: Side, target: Side, found: pl.DataFrame, seeds: Seeds) -> pl.DataFrame:
    # Numbers, and words left in Latin letters, help to link stories but are no entries.
    sides = {"source": source, "target": target}
    worded = (
        pl.col(name).str.contains(r"\p{L}" if side.is_latin else r"[\p{L}--\p{Latin}]")
        for name, side in sides.items()
    )
    found = _ranked(found.filter(*worded, pl.col("score") >= LOWEST_SCORE))
    listed = pl.DataFrame({name: seeds.texts(name, side.terms) for name, side in sides.items()})
    is_listed = pl.struct(*sides).is_in(listed.to_struct().implode())
    return found.select(
        *sides,
        "score",
        "rank",
        pl.when(is_listed).then(pl.lit("known")).otherwise(pl.lit("new")).alias("status"),
        "name",
        pl.col("stories").round().clip(1).cast(pl.Int32),
        "source_display",
        "target_display",
    )
