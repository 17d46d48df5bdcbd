"""Which of the pivot's names an unknown form is: one that it sounds like, and that is in the news with it."""

import numpy as np
import polars as pl

from coburst.arrays import Ints, positions_in
from coburst.decipher.sound import SoundModel
from coburst.entities.forms import sampled
from coburst.entities.resolver import Resolver
from coburst.entities.sightings import weeks_near
from coburst.entities.sound_search import SoundSearch, letters_in, sound_alike
from coburst.entities.text import keys_of
from coburst.languages import Language
from coburst.languages.naming import naming

#: A match is made from this score up. At even odds, entities would gather too many wrong spellings.
MATCHED = 0.7
#: All strengths are logs of likelihood ratios. This is that of a name with the very same letters.
_SAME_SPELLING = 14.0
#: What it costs to leave out a form's article or last word.
_PRUNED = 1.0
#: A long name may gain much by one part alone, so each letter must add this much.
_PER_LETTER = 0.7
#: The sound model is too sure of itself, by about so much.
_DOUBT = 2.0
#: How much the stories that spell a name otherwise count against a new spelling.
_SPELLED = 0.9
#: No story counts against a name by more than this, for the other side may not have reported it.
_MOST_AGAINST = -2.0
#: The right name is nearly always more expected than on average, so one that is not has this against it.
_USUAL_LIFT = 0.3
#: A form's stories are not independent: n of them count as n to this power.
_INDEPENDENT = 0.6


class Hearing:
    def __init__(
        self, resolver: Resolver, model: SoundModel, pivot: pl.DataFrame, language: Language
    ) -> None:
        """`pivot` has the `key` and `letters` of each form that may be heard, in that `language`."""
        self._pivot_language = language
        pivot = pivot.select("key", "letters").drop_nulls()
        self._resolver, self._language, self._pivot = resolver, model.language, pivot
        senses = resolver.senses(pivot.with_row_index("row").select("row", means="key"))
        weeks = np.zeros(pivot.height, np.int64)
        np.bitwise_or.at(
            weeks, senses["row"].to_numpy(), resolver.sightings.weeks[senses["entity"].to_numpy()]
        )
        self._search = SoundSearch(model, pivot["letters"], weeks)
        self._find = positions_in(pivot["key"].to_numpy())

    def alike(self, readings: pl.DataFrame, uses: pl.DataFrame, days: Ints) -> pl.DataFrame:
        """From each `key`'s `phrase`s, some `foreign`, to what it `means`, with the offer's `strength`."""
        signs = naming(self._language)
        weeks = uses.select("key", weeks=weeks_near(days[uses["story"].to_numpy()]))
        readings = readings.join(
            weeks.group_by("key").agg(pl.col("weeks").bitwise_or()), "key", maintain_order="left"
        )
        own, other = (each.bare_names(readings["phrase"]) for each in (signs, naming(self._pivot_language)))
        bare = readings.with_columns(phrase=other.zip_with(readings["foreign"], own), cost=_PRUNED)
        readings = pl.concat([readings.with_columns(cost=0.0), bare.drop_nulls()])
        # The pivot's own letters need no listening to. And "the Israeli army" sounds too much like Israel.
        spoken = readings.filter(~pl.col("foreign"), signs.head_types(readings["phrase"]).is_null())
        found = self._search.find(spoken["phrase"].to_list(), spoken["weeks"].to_numpy())
        found = spoken[found["row"]].hstack(found).hstack(self._pivot[found["name"]].rename({"key": "means"}))
        found = found.filter(pl.col("sound") >= _PER_LETTER * pl.col("letters").str.len_bytes())
        found = found.filter(sound_alike(letters_in(self._language, found["phrase"]), found["letters"]))
        heard = found.select("key", "means", strength=pl.col("sound") - _DOUBT - pl.col("cost"))
        same = readings.select(
            "key", means=keys_of(readings["phrase"]), strength=_SAME_SPELLING - pl.col("cost")
        )
        same = same.filter(self._find(same["means"].to_numpy()) >= 0)
        return pl.concat([heard, same], how="vertical_relaxed").cast({"strength": pl.Float64})

    def judged(
        self,
        uses: pl.DataFrame,
        offers: pl.DataFrame,
        company: pl.DataFrame,
        days: Ints,
        matched: pl.DataFrame,
    ) -> pl.DataFrame:
        """What each `group` of uses of one form `means`, with a `score`, best first.

        A use has a `key`, a `story`, and a `chance` of being a name. `offers` are as `alike` gives them.
        The forms that are `matched` already have a `key`, `means` and `stories`.
        """
        sightings = self._resolver.sightings
        offers = offers.group_by("key", "means").max()
        # A name that has its usual spelling here is unlikely to have a new one.
        rivals = offers.join(matched.select("means", "stories", rival="key"), on="means")
        rivals = (
            rivals.filter(pl.col("rival") != pl.col("key"))
            .group_by("key", "means")
            .agg(pl.col("stories").sum())
        )
        offers = offers.join(rivals, on=["key", "means"], how="left").with_columns(
            pl.col("strength") - _SPELLED * (1 + pl.col("stories").fill_null(0) / 5).log()
        )
        asked = uses.select("group", "key", "story", "chance").join(offers, on="key")
        asked = self._resolver.senses(asked)
        asked = asked.with_columns(
            expected=sightings.expected(asked, company, days)[0],
            usual=sightings.usual(asked["entity"].to_numpy()),
            anyhow=sightings.anyhow(asked["entity"].to_numpy()),
        )
        by_story = asked.group_by("group", "means", "story").agg(
            pl.col("expected", "usual", "anyhow").sum(),
            pl.col("chance", "strength").first(),
            entity=pl.col("entity").sort_by("usual", "entity").last(),
        )
        lift = (pl.col("expected") / pl.col("anyhow")).log().clip(_MOST_AGAINST).mean() - _USUAL_LIFT
        prior = (pl.col("usual").first() * pl.col("chance").first()).log()
        weight = (pl.col("strength").first() + prior + lift * pl.len() ** _INDEPENDENT).exp()
        pairs = by_story.group_by("group", "means").agg(pl.col("entity").first(), weight=weight)
        # Zelensky and Zelenskyy are no rivals.
        pairs = pairs.sort("weight", "means").unique(["group", "entity"], keep="last")
        # The odds that it is none of them are 1.
        score = pl.col("weight") / (pl.col("weight").sum().over("group") + 1)
        pairs = pairs.select("group", "means", score=score.cast(pl.Float32).round(4))
        return pairs.sort("score", "means", descending=True)


def some_stories(uses: pl.DataFrame, days: Ints, most: int = 8) -> pl.DataFrame:
    """At most so many uses of each `key`, on different days, as a `group`."""
    uses = uses.with_columns(day=days[np.asarray(uses["story"])], group="key")
    uses = uses.unique(["key", "day"], keep="first", maintain_order=True)
    return sampled(uses, most)
