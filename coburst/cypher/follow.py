"""What `follow` remembers of each feed, folder and pair."""

from collections.abc import Mapping
from dataclasses import dataclass

from coburst.cypher.graph import Graph, Reader


@dataclass(frozen=True)
class Mark:
    name: str
    #: Fingerprints of what is done: a feed's body, a folder's files, or a pair's streams and settings.
    prints: frozenset[int] = frozenset()
    etag: str | None = None
    last_modified: str | None = None
    target_stream: str | None = None


def read_marks(graph: Reader, stream: str) -> dict[int, Mark]:
    """A stream's marks by their keys."""
    return {
        row["key"]: Mark(row["name"], frozenset(row["prints"]), row["etag"], row["modified"], row["target"])
        for row in graph.rows("followed_read", stream=stream)
    }


def write_marks(graph: Graph, stream: str, marks: Mapping[int, Mark]) -> None:
    """Writes nothing for a stream that does not exist, where `drop` could not reach it."""
    if marks:
        rows = [vars(mark) | {"key": key, "prints": sorted(mark.prints)} for key, mark in marks.items()]
        with graph.writing(stream), graph.transaction() as transaction:
            transaction.rows("followed_write", stream=stream, marks=rows)
