"""From a span to the entity that it stands for, where its form may mean several."""

from functools import cached_property

import numpy as np
import polars as pl

from coburst.arrays import Ints, places_of, ranges
from coburst.entities.gazetteer import Gazetteer
from coburst.entities.sightings import Sightings
from coburst.scores import LIKELY

#: How much likelier a short form is to mean someone whom its story also names in full.
_NAMED_IN_FULL = 1000.0
#: A person whom the pivot does not name in those days is meant only if in at least so many of its stories.
_WELL_KNOWN = 50


class Resolver:
    """Entities are numbered by their rows in the gazetteer."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer, labels = gazetteer, gazetteer.entities["label"]
        senses = gazetteer.senses
        senses = senses.select("means", "own", entity=places_of(senses["label"], labels)).sort(
            "means", "entity"
        )
        self._senses = senses.with_columns(senses=pl.len().over("means"))
        self._means = senses["means"].to_numpy()

    def senses(self, spans: pl.DataFrame) -> pl.DataFrame:
        """A row for each `entity` that a span may mean, with whether it is its `own`, and its `senses`."""
        spans = spans.drop_nulls("means")
        low, high = (
            np.searchsorted(self._means, spans["means"].to_numpy(), side) for side in ("left", "right")
        )
        rows, found = np.repeat(np.arange(spans.height), high - low), ranges(low, high - low)
        return spans[rows].hstack(self._senses[found].drop("means"))

    def company(self, spans: pl.DataFrame) -> pl.DataFrame:
        """The `story` and `entity` of the spans that leave no doubt."""
        return self.senses(spans.select("story", "means")).filter("own", senses=1)

    def weighed(self, spans: pl.DataFrame, days: Ints) -> pl.DataFrame:
        """For each `span`, by its row, every `entity` that it may be and that one's `share`, best first."""
        senses = self.senses(spans.select("story", "means").with_row_index("span"))
        is_plain = pl.col("own") & (pl.col("senses") == 1)
        plain, open_ = senses.filter(is_plain), senses.filter(~is_plain)
        plain_shares = plain.select("span", "entity", share=1.0)
        if open_.is_empty():
            return plain_shares
        asked = open_.unique(["story", "means", "entity"], maintain_order=True)
        expected, near = self.sightings.expected(asked, plain, days)
        width = self._gazetteer.entities.height
        pair = pl.col("story").cast(pl.Int64) * width + pl.col("entity")
        in_full = pair.is_in(plain.select(pair).to_series().implode())
        stories = self._gazetteer.entities["stories"].gather(asked["entity"])
        asked = asked.with_columns(near=near, expected=expected, stories=stories)
        asked = asked.filter(
            in_full | pl.col("own") | (pl.col("near") > 0) | (pl.col("stories") >= _WELL_KNOWN)
        )
        # Here no root is wanted: "Biden" is far likelier to be the one who is in the news every day.
        weight = (pl.col("expected") + 1e-12) * (pl.col("near") + 0.1).sqrt() * (1 + _NAMED_IN_FULL * in_full)
        asked = asked.select("story", "means", "entity", share=weight / weight.sum().over("story", "means"))
        open_ = open_.join(asked, on=["story", "means", "entity"]).sort("share", "entity", descending=True)
        return pl.concat(
            [plain_shares, open_.select("span", "entity", "share")],
            how="vertical_relaxed",
        )

    def likeliest(self, spans: pl.DataFrame, days: Ints) -> pl.DataFrame:
        """As `weighed`, but only where one entity is likely."""
        return self.weighed(spans, days).filter(pl.col("share") > LIKELY)

    @cached_property
    def sightings(self) -> Sightings:
        table, labels = self._gazetteer.sightings, self._gazetteer.entities["label"]
        entity = places_of(table["label"], labels)
        return Sightings(entity, table["story"].to_numpy(), table["day"].to_numpy(), len(labels))
