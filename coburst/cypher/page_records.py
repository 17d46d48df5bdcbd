"""What the pages show, in the form in which the queries give it and the HTTP API passes it on.

Dates are ISO text. A term is known by its `stream` and `text`, and a burst by those and its `start`.
"""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from typing_extensions import TypedDict

Row = TypeVar("Row")
Origin = Literal["mined", "seed", "accepted"]


@dataclass(frozen=True)
class Page(Generic[Row]):
    #: On all pages together.
    total: int
    rows: list[Row]
    #: Gives all pages, and has its values written in. None if the list does not come from one query.
    cypher: str | None = None


class TranslationRow(TypedDict):
    source: str
    source_display: str
    target: str
    target_display: str
    score: float
    origin: Origin
    #: How far linked stories bear it out, from 0 to 1.
    story: float | None
    stories: int
    first_seen: str | None


class DoubtRow(TypedDict):
    source: str
    source_display: str
    target: str
    target_display: str
    score: float
    stories: int
    is_name: bool


class SpellingRow(TypedDict):
    stream: str
    text: str
    display: str
    score: float


class EntityBrief(TypedDict):
    id: str
    name: str
    type: str


class EntityRow(EntityBrief):
    kb_id: str | None
    stories: int
    first: str | None
    last: str | None
    spellings: list[SpellingRow]


class Gloss(TypedDict):
    text: str
    display: str
    score: float
    origin: Origin
    story: float | None


class BurstBrief(TypedDict):
    start: str
    end: str
    stories: int


class BurstRow(BurstBrief):
    text: str
    display: str
    translation: Gloss | None


class Translated(TypedDict):
    stream: str
    text: str
    display: str
    stories: int
    #: Whether this term was the source of the decipherment.
    own: bool
    score: float
    origin: Origin
    first_seen: str | None
    first_found: str | None
    clues: dict[str, float | None]


class TermRecord(TypedDict):
    stream: str
    text: str
    display: str
    stories: int
    #: Its other forms in the evidence: in another script, or inflected.
    printed: list[str]
    bursts: list[BurstBrief]
    entities: list[EntityBrief]
    translations: list[Translated]


class Aligned(TypedDict):
    stream: str
    text: str
    start: str
    score: float


class Neighbour(TypedDict):
    text: str
    display: str
    start: str
    #: Stories that mention both.
    weight: int
    #: The texts of the bursts that it is aligned with.
    aligned: list[str]


class EventBrief(TypedDict):
    id: str
    title: str


class Neighbourhood(BurstBrief):
    stream: str
    text: str
    event: EventBrief | None
    aligned: list[Aligned]
    neighbours: list[Neighbour]


class StreamCoverage(TypedDict):
    """A stream's stories by day and by outlet."""

    days: dict[str, int]
    outlets: dict[str, int]


class PrintedSpelling(TypedDict):
    stream: str
    text: str
    printed: str
    #: Among the stories that were read.
    stories: int
    #: Each with its count, as in "BBC (12)".
    outlets: list[str]


class Usage(TypedDict):
    #: How many stories were read, of how many that mention the entity.
    read: int
    stories: int
    spellings: list[PrintedSpelling]


class Match(TypedDict):
    kind: Literal["entity", "term", "event"]
    #: A term's `text`, or else an id.
    id: str
    name: str
    #: The spelling or headline that matched, and its stream.
    matched: str
    stream: str | None
    #: An entity's type, a term's translation, or an event's first day.
    detail: str | None
    stories: int
    how: Literal["exact", "start", "part", "near"]
