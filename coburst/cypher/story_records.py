"""Stories as lists show them. It imports nothing heavy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from coburst.cypher.graph import BATCH_ROWS, Reader


@dataclass(frozen=True)
class StoryRecord:
    key: int
    stream: str
    id: str
    date: date
    #: As in "09:30:00+08:00", with a zone if the story gave one.
    time: str | None
    title: str
    url: str | None
    outlet: str | None
    #: The id of the event that it reports, and whether it only repeats another story of that.
    event: str | None
    reprint: bool
    #: In a search, the words around the match.
    excerpt: str | None = None


def read_records(
    graph: Reader, keys: Sequence[int], excerpt: Callable[[str], str | None] | None = None
) -> list[StoryRecord]:
    """In the order of their keys. `excerpt` chooses one from a story's text."""
    records = []
    for start in range(0, len(keys), BATCH_ROWS):
        (row,) = graph.rows("stories_shown", keys=keys[start : start + BATCH_ROWS], texts=bool(excerpt))
        for key, stream, id, day, time, title, url, outlet, event, reprint, text in row["stories"]:
            published = date.fromisoformat(day), time, title or "", url or None, outlet or None
            chosen = excerpt(text) if excerpt and text else None
            records.append(StoryRecord(key, stream, id, *published, event, reprint, chosen))
    return records
