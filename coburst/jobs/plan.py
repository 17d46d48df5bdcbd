"""What is out of date, what will be redone, and why. Nothing here reads the graph: the jobs carry it out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from math import ceil, inf
from typing import Any

import polars as pl

from coburst.cypher.keys import key
from coburst.cypher.streams import Stream
from coburst.errors import InputError
from coburst.findings import SIDES
from coburst.loader.calendar import ALWAYS, MARGIN, Calendar, Ranges, Span
from coburst.version import __version__

#: A stream with fewer stories is analysed whole after every change, for that is quick.
SMALL_STREAM = 20_000
#: The fewest recent days to read, as a share of a volume's days: three weeks of a year.
_FEWEST_RECENT_DAYS = 1 / 18
#: As shares of the largest volume's stories: the most that recent days may hold, and when they are sealed.
_MOST_RECENT_STORIES, _SEALED_FROM = 1 / 8, 1 / 10
#: And the most that all unsettled days may hold, the sealed ones included.
_MOST_UNSETTLED_STORIES = 1 / 2


@dataclass(frozen=True)
class StreamState:
    stream: Stream
    calendar: Calendar
    #: The keys of the stories that another version of coburst cut into tokens.
    to_cut: tuple[int, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """The spans in which a stream's terms and bursts are to be found: its recent days, or some volumes."""

    #: If volumes are due, it has every day in one.
    calendar: Calendar
    spans: tuple[Span, ...] = ()
    why: str = ""

    @property
    def calendar_after(self) -> Calendar:
        return reduce(Calendar.after, self.spans, self.calendar)


@dataclass(frozen=True)
class PairSpan:
    source: Span
    #: The target's days that are read.
    target: Ranges


@dataclass(frozen=True)
class Earlier:
    """What the graph holds of a pair's last decipherment."""

    run: Mapping[str, Any] | None = None
    #: The names of the volumes whose findings are stored.
    volumes: Sequence[str] = ()
    #: By side, as `Calendar.seals` has them.
    seals: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    #: Whether the findings rest on a correction that has been taken back since.
    is_undermined: bool = False


@dataclass(frozen=True)
class Step:
    """A line of a printed plan. The `action` is cut, analyse, decipher or correct."""

    action: str
    stream: str
    #: "stories", "recent days", "volume" or "results".
    part: str
    first: date
    last: date
    stories: int
    why: str


@dataclass(frozen=True)
class Plan:
    """One decipherment. A volume's findings are stored under a name that changes with all they rest on."""

    states: tuple[StreamState, StreamState]
    analyses: list[Analysis]
    #: The names of the volumes that make up the result, in order of date.
    volumes: list[str]
    #: Those of them that are to be deciphered. Or else there are `recent` days, or only corrections.
    due: dict[str, PairSpan]
    recent: PairSpan | None
    why: str
    #: For the record of the run, by which the next plan tells what has changed.
    record: dict[str, int]
    #: By side, the days that are sealed afterwards, if the recent days add to them.
    seals: dict[str, pl.DataFrame] = field(default_factory=dict)

    @property
    def only_corrects(self) -> bool:
        return not (self.due or self.recent)

    def steps(self) -> list[Step]:
        def step(action: str, state: StreamState, span: Span, why: str) -> Step:
            read, part = state.calendar.within(span.read), "recent days" if span.volume is None else "volume"
            return Step(action, state.stream.name, part, *read.ends, read.stories, why)

        steps = []
        for state, analysis in zip(self.states, self.analyses, strict=True):
            if stories := len(state.to_cut):
                why = "another version of coburst cut them"
                steps.append(Step("cut", state.stream.name, "stories", *state.calendar.ends, stories, why))
            steps += [step("analyse", state, span, analysis.why) for span in analysis.spans]
        if self.only_corrects:
            source = self.states[0]
            return [
                *steps,
                Step("correct", source.stream.name, "results", *source.calendar.ends, 0, self.why),
            ]
        spans = [self.recent] if self.recent else self.due.values()
        return steps + [step("decipher", self.states[0], span.source, self.why) for span in spans]


def plan_analysis(state: StreamState, settle: bool = False) -> Analysis:
    """What brings a stream's network up to date. To `settle` it, an analysis of recent days will not do."""
    stream, calendar = state.stream, state.calendar
    if stream.version not in ("", __version__):
        why = f"coburst {stream.version} analysed it"
    elif not stream.version or not calendar.has_volumes:
        why = "it has not been analysed"
    elif stream.state != "ready":
        why = "its stories have changed"
    elif settle and calendar.unsettled.size:
        why = "its new stories have been analysed only as recent days"
    else:
        return Analysis(calendar)
    if not settle and (recent := recent_days(calendar)):
        return Analysis(calendar, (recent,), why)
    calendar = calendar.with_volumes()
    volumes = calendar.volumes()
    # Changes that undo each other leave no day unsettled, but may have been analysed meanwhile.
    due = [span for span in volumes if span.own.hold(calendar.unsettled).any()] or volumes[-1:]
    return Analysis(calendar, tuple(due), why)


def plan_decipher(
    states: tuple[StreamState, StreamState],
    window: int,
    recipe: int,
    earlier: Earlier,
    afresh: bool = False,
) -> Plan:
    """`recipe` is a digest of the settings and the lexicon. If nothing is out of date, all is done again."""

    def basis(days: Ranges) -> int:
        return key(
            __version__, recipe, days, *(each.calendar_after.settled_digest(days) for each in analyses)
        )

    analyses = [plan_analysis(state) for state in states]
    record = {"recipe": recipe, "basis": basis(ALWAYS), "complete": True}
    why, run, stored = _why_all(recipe, earlier, afresh), earlier.run or {}, list(earlier.volumes)
    if not why and run["basis"] == record["basis"]:
        has_same_stories = run["revisions"] == [each.stream.revision for each in states]
        is_large = max(each.calendar.stories for each in states) >= SMALL_STREAM
        if run.get("corrected") and has_same_stories and is_large:
            return Plan(states, analyses, stored, {}, None, "only corrections have changed", record)
        calendars = {
            side: each.calendar_after.with_seals(earlier.seals.get(side, Calendar.empty().seals))
            for side, each in zip(SIDES, analyses, strict=True)
        }
        is_unsettled = any(each.unsettled.size for each in calendars.values())
        if is_unsettled and not any(each.unsealed.size for each in calendars.values()):
            return Plan(states, analyses, stored, {}, None, "its new days are all sealed", record)
        if recent := _recent_days_of_pair(list(calendars.values())):
            span, why = recent.source, "only a few days' stories have changed"
            seals = {side: each.after(span).seals for side, each in calendars.items() if span.seals}
            return Plan(states, analyses, stored, {}, recent, why, record, seals)

    analyses = [plan_analysis(state, settle=True) for state in states]
    if not (spans := pair_volumes(analyses[0].calendar_after, analyses[1].calendar_after, window)):
        own, other = (
            "'{}' runs from {} to {}".format(each.stream.name, *each.calendar.ends) for each in states
        )
        raise InputError(f"The streams share no dates: {own}, and {other}")
    volumes = {f"{place:05}-{basis(span.source.own):x}": span for place, span in enumerate(spans)}
    due = {name: span for name, span in volumes.items() if why or name not in stored}
    why = why or ("its stories have changed" if due else "nothing is out of date, so all is looked at again")
    return Plan(states, analyses, list(volumes), due or volumes, None, why, record | {"basis": basis(ALWAYS)})


def _why_all(recipe: int, earlier: Earlier, afresh: bool) -> str:
    """Why no earlier finding can be kept; empty if some can."""
    if (run := earlier.run) is None:
        return "the pair has not been deciphered"
    if afresh:
        return "--afresh was given"
    if run.get("version") != __version__ or "recipe" not in run or not earlier.volumes:
        return "another version of coburst deciphered it"
    if not run.get("complete"):
        return "its last decipherment was not completed"
    if run["recipe"] != recipe:
        return "the settings or the lexicon have changed"
    return "a correction that it learned from has been taken back" if earlier.is_undermined else ""


def pair_volumes(source: Calendar, target: Calendar, window: int) -> list[PairSpan]:
    """The source's volumes that have target stories within `window` days, split where those are too many."""
    source, target = source.with_volumes(), target.with_volumes()
    spans, target_is_one_volume = [], len(target.volumes()) == 1
    for volume in source.volumes():
        days = source.within(volume.own).days
        if not target.within(target.near(days, window)).stories:
            continue
        if target_is_one_volume:
            spans.append(PairSpan(volume, ALWAYS))
            continue
        starts = [part.table["day"][0] for part in target.within(Ranges(days[:1], days[-1:])).split()[1:]]
        for own, read in zip(volume.own.cut_at(starts), volume.read.cut_at(starts), strict=True):
            near = target.near(source.within(read).days, window)
            if source.within(own).stories and target.within(near).stories:
                spans.append(PairSpan(Span(own, read, volume.volume), near))
    return spans


def recent_days(calendar: Calendar) -> Span | None:
    """The unsealed days with those around them, unless their whole volumes had better be analysed."""
    if not len(days := calendar.unsealed) or calendar.stories < SMALL_STREAM:
        return None
    if _share(calendar, calendar.near(calendar.unsettled, 0)) > _MOST_UNSETTLED_STORIES:
        return None
    volumes = calendar.table["volume"].drop_nulls()
    length = len(volumes) / max(1, volumes.n_unique())
    fewest = ceil(_FEWEST_RECENT_DAYS * length)
    read = calendar.around(days, ceil(MARGIN * length), fewest)
    if (share := _share(calendar, read)) > _MOST_RECENT_STORIES:
        return None
    # Busy days are sealed sooner, or the next one would be too many.
    return Span(calendar.near(days, 0), read, seals=len(days) >= fewest or share > _SEALED_FROM)


def _recent_days_of_pair(calendars: list[Calendar]) -> PairSpan | None:
    spans = [recent_days(calendar) for calendar in calendars if calendar.unsealed.size]
    if not spans or not spans[0] or not spans[-1]:
        return None
    own, read = spans[0].own | spans[-1].own, spans[0].read | spans[-1].read
    fits = all(0 < _share(each, read) <= _MOST_RECENT_STORIES for each in calendars)
    return PairSpan(Span(own, read, seals=spans[0].seals or spans[-1].seals), read) if fits else None


def _share(calendar: Calendar, days: Ranges) -> float:
    """The stories of some days, as a share of those of the largest volume."""
    volumes = calendar.table.drop_nulls("settled").group_by("volume").agg(pl.col("stories").sum())
    largest: int = max(volumes["stories"], default=0)
    return calendar.within(days).stories / largest if largest else inf
