"""From a span to the entity that it stands for: by its form if that is known, and else by its sound."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from coburst.arrays import Ints, places_of, positions_in, ranges
from coburst.entities.gazetteer import Gazetteer
from coburst.entities.sightings import Sightings
from coburst.entities.sound_search import SoundSearch, letters_in, sound_alike, unpacked
from coburst.entities.spans import ends_of
from coburst.entities.text import Text, keys_of
from coburst.languages import Language
from coburst.scores import LIKELY

#: The odds that a name is none of those that the pivot has, and the weight of a name that is spelled alike.
_NONE_OF_THEM, _SAME_SPELLING = 1.0, 14.0
#: A long name may gain much by one part alone, so each letter must add this much.
_PER_LETTER = 0.9
#: How much likelier a short form is to mean someone whom its story also names in full.
_NAMED_IN_FULL = 1000.0
#: A person whom the pivot does not name in those days is meant only if in at least so many of its stories.
_WELL_KNOWN = 10


class Resolver:
    """Entities are numbered by their rows in the gazetteer."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer, labels = gazetteer, gazetteer.entities["label"]
        senses = gazetteer.senses
        senses = senses.select("means", "own", entity=places_of(senses["label"], labels)).sort(
            "means", "entity"
        )
        self._senses = senses.with_columns(senses=pl.len().over("means"))
        self._search = cache(self._sound_search)
        self._means = senses["means"].to_numpy()
        self._pivot = gazetteer.forms.filter(
            pl.col("side") == gazetteer.pivot, pl.col("letters").is_not_null()
        )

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

    def heard(self, text: Text, spans: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
        """What each `group` of spans of one unknown form `means`, with a `score`, best first.

        Spans have a `story`, and a `chance` of being a name.
        """
        alike, days = (
            self._alike(text, spans.unique("key", keep="first", maintain_order=True)),
            text.corpus.days,
        )
        spans = spans.select("group", "key", "story", "chance")
        asked = self.senses(spans.with_row_index("span").join(alike, on="key"))
        asked = asked.with_columns(expected=self._sightings.expected(asked, company, days)[0])
        sound, expected = pl.col("sound").first().cast(pl.Float64), pl.col("expected")
        by_span = asked.group_by("group", "means", "span").agg(
            sound, expected.sum(), pl.col("chance").first()
        )
        pairs = by_span.group_by("group", "means").agg(
            weight=(sound + (expected + 1e-12).log().mean()).exp() * pl.col("chance").mean()
        )
        score = pl.col("weight") / (pl.col("weight").sum().over("group") + _NONE_OF_THEM)
        pairs = pairs.select("group", "means", score=score.cast(pl.Float32).round(4))
        return pairs.sort("score", "means", descending=True)

    def _alike(self, text: Text, spans: pl.DataFrame) -> pl.DataFrame:
        """For each span's `key`, the forms that it `means` if it is one of the pivot's, and their `sound`."""
        read = text.readings(*ends_of(spans))
        phrases, keys = read["phrase"], spans["key"].gather(read["row"])
        found = self._search(text.language).find(phrases.to_list())
        letters = self._pivot["letters"].gather(found["name"])
        is_alike = sound_alike(letters_in(text.language, phrases.gather(found["row"])), letters)
        found = found.filter(is_alike, pl.col("sound") >= _PER_LETTER * letters.str.len_bytes())
        heard = found.select(
            "sound", key=keys.gather(found["row"]), means=self._pivot["key"].gather(found["name"])
        )
        same = pl.DataFrame({"key": keys, "means": keys_of(phrases)})
        same = same.filter(self._find(same["means"].to_numpy()) >= 0)
        same = same.select(pl.lit(_SAME_SPELLING, pl.Float32).alias("sound"), "key", "means")
        return pl.concat([heard, same]).group_by("key", "means").max()

    def weighed(self, spans: pl.DataFrame, days: Ints) -> pl.DataFrame:
        """For each `span`, by its row, every `entity` that it may be and that one's `share`, best first."""
        senses = self.senses(spans.select("story", "means").with_row_index("span"))
        is_plain = pl.col("own") & (pl.col("senses") == 1)
        plain, open_ = senses.filter(is_plain), senses.filter(~is_plain)
        asked = open_.unique(["story", "means", "entity"], maintain_order=True)
        expected, near = self._sightings.expected(asked, plain, days)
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
            [plain.select("span", "entity", share=1.0), open_.select("span", "entity", "share")],
            how="vertical_relaxed",
        )

    def likeliest(self, spans: pl.DataFrame, days: Ints) -> pl.DataFrame:
        """As `weighed`, but only where one entity is likely."""
        return self.weighed(spans, days).filter(pl.col("share") > LIKELY)

    @cached_property
    def _find(self) -> Callable[[ArrayLike], Ints]:
        return positions_in(self._pivot["key"].to_numpy())

    def _sound_search(self, language: Language) -> SoundSearch:
        return SoundSearch(unpacked(self._gazetteer.models["sounds"][0], language), self._pivot["letters"])

    @cached_property
    def _sightings(self) -> Sightings:
        table, labels = self._gazetteer.sightings, self._gazetteer.entities["label"]
        entity = places_of(table["label"], labels)
        return Sightings(entity, table["story"].to_numpy(), table["day"].to_numpy(), len(labels))
