"""Which entity to expect in a story: one that the pivot names in those days, beside its other names."""

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints, kernel, offsets_of
from coburst.entities.gazetteer import UNDATED

#: The days before and after a story in which its names are looked for.
_NEAR = 7
#: How much of the expectation comes from the story's other names, and how much from the whole stream.
_FROM_COMPANY, _FROM_ANY_DAY = 0.3, 0.03
_DAYS = 1 << 32
#: All weeks: those of a text with no date, and of an entity that is in so many stories.
ALWAYS, _WELL_KNOWN = -1, 12


def weeks_near(days: Ints) -> Ints:
    """A bit for each week around each day. Weeks that are 63 apart share one."""
    before, own, after = (1 << (days.astype(np.int64) + step) // 7 % 63 for step in (-_NEAR, 0, _NEAR))
    return np.where(days == UNDATED, ALWAYS, before | own | after)


class Sightings:
    def __init__(self, entity: Ints, story: Ints, day: Ints, entities: int) -> None:
        """Each of the pivot's stories, by any number, with its day and each entity in it."""
        table = pl.DataFrame({"entity": entity, "story": story, "day": day}).cast(pl.Int64)
        table = table.with_columns(pl.col("story").rank("dense").cast(pl.Int64) - 1)
        by_entity, by_story = table.sort("entity", "day"), table.sort("story")
        self._days = table["day"].sort().to_numpy()
        self._totals = np.bincount(entity, minlength=entities)
        #: [entity]: the bits of the weeks in which it is in the news.
        self.weeks = np.where(self._totals >= _WELL_KNOWN, ALWAYS, 0)
        np.bitwise_or.at(self.weeks, entity, 1 << day.astype(np.int64) // 7 % 63)
        self._arrays = (
            by_entity.select(pl.col("entity") * _DAYS + pl.col("day")).to_series().to_numpy(),
            by_entity["story"].to_numpy(),
            offsets_of(np.bincount(by_story["story"].to_numpy())),
            by_story["entity"].to_numpy(),
        )

    def usual(self, entity: Ints) -> Floats:
        """The chance that a name in a story of any day is that one."""
        # Roots, because a name that is everywhere is little likelier to come under a new spelling.
        return np.asarray(np.sqrt(self._totals[entity] + 0.1) / (0.3 * len(self._days) + 1))

    def anyhow(self, entity: Ints) -> Floats:
        """What `expected` gives on average, for a story that has nothing to do with the entity."""
        share = self._totals[entity] / max(1, len(self._arrays[2]) - 1)
        return np.asarray(self.usual(entity) + _FROM_COMPANY * share / 2)

    def expected(self, asked: pl.DataFrame, company: pl.DataFrame, days: Ints) -> tuple[Floats, Ints]:
        """For each `story` and `entity`: the chance that a name in it is that one, and its stories then.

        `company` has the same columns, for what the stories are known to hold; `days` is by story.
        """
        story, entity = (asked[name].to_numpy().astype(np.int64) for name in ("story", "entity"))
        company = company.select("story", "entity").unique().sort("story", "entity").cast(pl.Int64)
        offsets = offsets_of(np.bincount(company["story"].to_numpy(), minlength=len(days)))
        day = days[story].astype(np.int64)
        near, together = _near(*self._arrays, offsets, company["entity"].to_numpy(), story, entity, day)
        everyone = np.searchsorted(self._days, day + _NEAR, "right") - np.searchsorted(
            self._days, day - _NEAR
        )
        usual = self.usual(entity)
        dated = np.sqrt(near) / (everyone + 1) + _FROM_COMPANY * together + _FROM_ANY_DAY * usual
        is_dated = (day != UNDATED) & (everyone > 0)
        return np.where(is_dated, dated, usual), np.where(is_dated, near, self._totals[entity])


@kernel
def _near(
    times: Ints,
    stories: Ints,
    story_offsets: Ints,
    in_stories: Ints,
    company_offsets: Ints,
    company: Ints,
    asked_stories: Ints,
    entities: Ints,
    days: Ints,
) -> tuple[Ints, Floats]:
    """How many stories of those days have the entity, and its mean share of the stories of each companion."""
    near, together = np.zeros(len(entities), np.int64), np.zeros(len(entities))
    for row, entity in enumerate(entities):
        first, last = days[row] - _NEAR, days[row] + _NEAR + 1
        low, high = (
            np.searchsorted(times, entity * _DAYS + first),
            np.searchsorted(times, entity * _DAYS + last),
        )
        near[row] = high - low
        others = company[company_offsets[asked_stories[row]] : company_offsets[asked_stories[row] + 1]]
        for other in others[: 24 * (high > low)]:
            shared, step = 0, (high - low + 31) // 32
            for story in stories[low:high:step]:
                for each in in_stories[story_offsets[story] : story_offsets[story + 1]]:
                    shared += step * (each == other != entity)
            if shared:
                count = np.searchsorted(times, other * _DAYS + last) - np.searchsorted(
                    times, other * _DAYS + first
                )
                together[row] += shared / (3 * count + 3) / len(others)
    return near, together
