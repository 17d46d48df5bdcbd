"""Events as people ask for them: a list, or one in full. It imports nothing heavy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from coburst.cypher.graph import Graph, Reader
from coburst.cypher.keys import key
from coburst.cypher.statements import Statement
from coburst.cypher.story_records import StoryRecord, read_records
from coburst.cypher.term_search import tidy
from coburst.errors import InputError

ORDERS = ("size", "date", "latest")
#: Of a longer running story, an event's details show only the largest events.
_MOST_RUNNING = 200


@dataclass(frozen=True)
class Coverage:
    """How one stream reported an event."""

    stream: str
    headline: str
    stories: int
    outlets: int
    first: StoryRecord


@dataclass(frozen=True)
class Event:
    id: str
    title: str
    start: date
    end: date
    #: Reprints count once.
    stories: int
    outlets: int
    #: Whether much the same is reported week after week, as the markets and the weather are.
    routine: bool
    coverage: list[Coverage]
    #: The id of the event before it in its running story.
    follows: str | None = None


@dataclass(frozen=True)
class EventList:
    #: On all pages together.
    total: int
    events: list[Event]
    cypher: str


@dataclass(frozen=True)
class Involved:
    """An entity, and how many of an event's stories name it."""

    id: str
    name: str
    type: str
    stories: int


@dataclass(frozen=True)
class EventBurst:
    stream: str
    #: As printed, and normalised.
    term: str
    text: str
    start: date
    end: date
    stories: int


@dataclass(frozen=True)
class EventDetail:
    event: Event
    stories: list[StoryRecord]
    entities: list[Involved]
    bursts: list[EventBurst]
    follows: str | None
    #: In order of date, itself included.
    running_story: list[Event]
    running_total: int
    #: The query that gives each of the four lists, by its name.
    cypher: dict[str, str]


def event_key(id: str) -> int:
    return key("event", "", id)


def current_id(graph: Reader, typed: str) -> str:
    """A former id gives its survivor's."""
    wanted, passed = event_key(tidy(typed).capitalize()), set()
    while wanted not in passed and (rows := graph.rows("event_find", key=wanted)):
        if rows[0]["isCurrent"]:
            return str(rows[0]["id"])
        passed.add(wanted)
        wanted = rows[0]["next"]
    if passed:
        raise InputError(f"The stories of {tidy(typed)} no longer form an event.")
    raise InputError(f"There is no event {tidy(typed)[:80]!r}. `coburst events` lists them, with their ids.")


def read_events(graph: Reader, keys: Sequence[int]) -> list[Event]:
    """In the order of their keys."""
    rows = graph.rows("events_shown", keys=list(keys))
    firsts = read_records(graph, [key for row in rows for key in row["firsts"]])
    first_of = {(story.event, story.stream): story for story in firsts}
    events = []
    for row in rows:
        stored = row["event"]
        parts = (stored[name] for name in ("streams", "headlines", "streamStories", "streamOutlets"))
        coverage = [
            Coverage(stream, headline, stories, outlets, first)
            for stream, headline, stories, outlets in zip(*parts, strict=True)
            # A stream that is being dropped has lost its stories first.
            if (first := first_of.get((stored["id"], stream)))
        ]
        start, end = (date.fromisoformat(stored[name]) for name in ("start", "end"))
        counts = stored["stories"], stored["outlets"], stored["routine"]
        events.append(Event(stored["id"], stored["title"], start, end, *counts, coverage, row["follows"]))
    return events


def list_events(graph: Graph, wanted: Mapping[str, object], page: slice) -> EventList:
    if wanted["order"] not in ORDERS:
        raise InputError(f"--order is one of {', '.join(ORDERS)}")
    statement = Statement("events_list", wanted)
    found = statement.summary(graph, "events_summary", **{"from": page.start, "to": page.stop})
    return EventList(found["total"], read_events(graph, [key for key, _ in found["page"]]), statement.cypher)


def event_detail(graph: Graph, typed: str) -> EventDetail:
    id = current_id(graph, typed)
    lists = {
        name: Statement(f"event_{name}", {"event": id})
        for name in ("stories", "entities", "bursts", "running_story")
    }
    running = lists["running_story"].summary(graph, "events_summary", **{"from": 0, "to": None})
    by_size = sorted(running["page"], key=lambda each: (each[0] != event_key(id), -each[1]))
    shown = {key for key, _ in by_size[:_MOST_RUNNING]}
    events = read_events(graph, [key for key, _ in running["page"] if key in shown])
    if not (event := next((each for each in events if each.id == id), None)):
        raise InputError(f"{id} has just been regrouped. Ask for it again.")
    return EventDetail(
        event,
        read_records(graph, lists["stories"].summary(graph, "stories_summary")["keys"]),
        [Involved(**row) for row in lists["entities"].rows(graph)],
        [
            EventBurst(**row | {day: row[day].to_native() for day in ("start", "end")})
            for row in lists["bursts"].rows(graph)
        ],
        event.follows,
        events,
        running["total"],
        {name: each.cypher for name, each in lists.items()},
    )
