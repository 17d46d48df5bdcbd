"""What is out of date, what will be redone, and why. Nothing here reads the graph: the jobs carry it out."""

from dataclasses import dataclass
from datetime import date
from functools import reduce
from math import ceil
from typing import Any

import polars as pl

from coburst.cypher.keys import key
from coburst.cypher.streams import Stream
from coburst.errors import InputError
from coburst.loader.calendar import ALWAYS, MARGIN, Calendar, Ranges, Span
from coburst.version import __version__

#: A stream with fewer stories is analysed whole after every change, for that is quick.
SMALL_STREAM = 20_000
#: The fewest recent days to read, as a share of a volume's days: three weeks of a year.
_FEWEST_RECENT_DAYS = 1 / 18
#: The most stories that the recent days may hold, as a share of the largest volume's.
_MOST_RECENT_STORIES = 1 / 8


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
class Step:
    """A line of a printed plan. The `action` is cut, analyse or decipher."""

    action: str
    stream: str
    #: "stories", "recent days" or "volume".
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
    #: Those of them that are to be deciphered. Or else there are `recent` days to decipher.
    due: dict[str, PairSpan]
    recent: PairSpan | None
    why: str
    #: For the record of the run, by which the next plan tells what has changed.
    record: dict[str, int]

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
    last_run: dict[str, Any] | None,
    stored: list[str],
    afresh: bool = False,
) -> Plan:
    """`recipe` is a digest of the settings and the lexicon, and `stored` names the volumes found earlier.

    A correction deletes those. If nothing is out of date, everything is deciphered again.
    """

    def basis(days: Ranges) -> int:
        return key(
            __version__, recipe, days, *(each.calendar_after.settled_digest(days) for each in analyses)
        )

    analyses = [plan_analysis(state) for state in states]
    record = {"recipe": recipe, "basis": basis(ALWAYS), "complete": True}
    why = _why_all(recipe, last_run, stored, afresh)
    recent = _recent_days_of_pair([each.calendar_after for each in analyses])
    if recent and not why and last_run and last_run["basis"] == record["basis"]:
        return Plan(states, analyses, stored, {}, recent, "only a few days' stories have changed", record)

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


def _why_all(recipe: int, last_run: dict[str, Any] | None, stored: list[str], afresh: bool) -> str:
    """Why no earlier finding can be kept; empty if some can."""
    if last_run is None:
        return "the pair has not been deciphered"
    if afresh:
        return "--afresh was given"
    if last_run.get("version") != __version__ or "recipe" not in last_run:
        return "another version of coburst deciphered it"
    if not last_run.get("complete"):
        return "its last decipherment was not completed"
    if last_run["recipe"] != recipe:
        return "the settings or the lexicon have changed"
    return "" if stored else "a pair has been accepted, rejected or undone"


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
    """The unsettled days with those around them, unless their whole volumes had better be analysed."""
    if not len(unsettled := calendar.unsettled) or calendar.stories < SMALL_STREAM:
        return None
    volumes = calendar.table["volume"].drop_nulls()
    length = len(volumes) / max(1, volumes.n_unique())
    read = calendar.around(unsettled, ceil(MARGIN * length), ceil(_FEWEST_RECENT_DAYS * length))
    return Span(calendar.near(unsettled, 0), read) if _are_few(calendar, read) else None


def _recent_days_of_pair(calendars: list[Calendar]) -> PairSpan | None:
    spans = [recent_days(calendar) for calendar in calendars if calendar.unsettled.size]
    if not spans or not spans[0] or not spans[-1]:
        return None
    own, read = spans[0].own | spans[-1].own, spans[0].read | spans[-1].read
    fits = all(_are_few(each, read) and each.within(read).stories for each in calendars)
    return PairSpan(Span(own, read), read) if fits else None


def _are_few(calendar: Calendar, days: Ranges) -> bool:
    volumes = calendar.table.drop_nulls("settled").group_by("volume").agg(pl.col("stories").sum())
    return calendar.within(days).stories <= _MOST_RECENT_STORIES * max(volumes["stories"], default=0)
