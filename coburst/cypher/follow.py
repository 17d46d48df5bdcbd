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
    #: The Unix time before which a busy server has asked not to be called.
    not_before: int | None = None


def read_marks(graph: Reader, stream: str) -> dict[int, Mark]:
    """A stream's marks by their keys."""
    rows = graph.rows("followed_read", stream=stream)
    return {row["key"]: Mark(**row["mark"] | {"prints": frozenset(row["mark"]["prints"])}) for row in rows}


def write_marks(graph: Graph, stream: str, marks: Mapping[int, Mark]) -> None:
    """For a stream that does not exist, where `drop` cannot reach, it writes only a server's wish to wait."""
    if marks:
        rows = [vars(mark) | {"key": key, "prints": sorted(mark.prints)} for key, mark in marks.items()]
        with graph.writing(stream), graph.transaction() as transaction:
            transaction.rows("followed_write", stream=stream, marks=rows)
