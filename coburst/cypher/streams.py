"""Streams: listing, finding and dropping them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from coburst.cypher.graph import ALL_RESULTS, Graph, Reader
from coburst.cypher.keys import key
from coburst.errors import DatabaseError, InputError

#: Each kind of result, as the types of its relationships.
_RESULTS = (["TRANSLATES_TO", "SYNONYM_OF", "PART_OF"], ["CORRESPONDS_TO"], ["SAME_STORY"], ["ALIGNS_WITH"])
_SMALLEST_HEAP = 512 << 20
_HEAP_PER_RESULT = 10_000  # bytes, with room to spare
# These sizes fit the smallest heap.
_KEYS_AT_ONCE = 200_000
_NODES_AT_ONCE = 2000
_RELATIONSHIPS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Stream:
    name: str
    language: str
    low_resource: bool = False
    #: "ready"; "loading" while its network lags behind its stories; or "dropping".
    state: str = "loading"
    stories: int = 0
    bursts: int = 0
    edges: int = 0
    first: date | None = None
    last: date | None = None
    #: Changes whenever the stories do.
    digest: int = 0
    #: Changes with each batch of new or corrected stories. A result is out of date if it saw another.
    revision: int = 0
    #: The version of coburst that built its network.
    version: str = ""


def list_streams(graph: Reader) -> list[Stream]:
    streams = []
    for row in graph.rows("streams"):
        stored = row["stream"] | {"low_resource": row["stream"]["lowResource"]}
        stored |= {day: stored[day].to_native() for day in ("first", "last") if day in stored}
        streams.append(Stream(**{name: stored[name] for name in Stream.__annotations__ if name in stored}))
    return streams


def find_stream(graph: Reader, name: str, even_dropping: bool = False) -> Stream:
    streams = {stream.name: stream for stream in list_streams(graph)}
    if not streams:
        raise InputError("There are no streams yet. Load one: coburst load FILE --stream NAME")
    if name not in streams:
        raise InputError(f"There is no stream '{name}'. The streams are: {', '.join(streams)}")
    if streams[name].state == "dropping" and not even_dropping:
        raise InputError(f"Dropping '{name}' was interrupted. Finish it: coburst drop {name} --yes")
    return streams[name]


def write_stream(graph: Reader, stream: Stream, more_bursts: int = 0, more_edges: int = 0) -> None:
    properties = {name: value for name, value in vars(stream).items() if name not in ("bursts", "edges")}
    properties["lowResource"] = properties.pop("low_resource")
    counts = {"bursts": more_bursts, "edges": more_edges}
    graph.rows("stream_write", key=key("stream", stream.name), properties=properties, **counts)


def drop_stream(graph: Graph, name: str, drop_shared: Callable[[], None] = lambda: None) -> None:
    """Results go first, each kind in one transaction if it fits, so that no query meets half of one.

    `drop_shared` takes the stream out of what belongs to several.
    """

    def step(query: str, **parameters: Any) -> None:
        graph.atomically(lambda transaction: transaction.rows(query, stream=name, **parameters))

    most = most_results(graph)
    with graph.writing(ALL_RESULTS):
        step("drop_begin")
    for types in _RESULTS:
        delete_in_batches(graph, "drop_results", most, stream=name, types=types)
    find = partial(
        graph.rows, "drop_find", stream=name, most=_KEYS_AT_ONCE, table=_RELATIONSHIPS_AT_ONCE // 4
    )
    while (found := find()[0])["keys"]:
        for keys in _small_batches(found["keys"], found["relationships"]):
            step("drop_nodes", keys=keys)
    drop_shared()
    step("drop_end")


def delete_in_batches(graph: Graph, query: str, most: int, **parameters: Any) -> None:
    """Repeat a query that deletes up to `most`, a transaction each time, until it finds fewer."""
    deleted = most
    while deleted == most:
        deleted = graph.atomically(lambda each: each.rows(query, most=most, **parameters))[0]["deleted"]


def most_results(graph: Reader) -> int:
    """How many relationships one transaction can delete, or replace."""
    return heap_size(graph) // _HEAP_PER_RESULT


def heap_size(graph: Reader) -> int:
    """In bytes. A server may not let this user ask."""
    try:
        return max([_SMALLEST_HEAP, *(row["bytes"] or 0 for row in graph.rows("heap_size"))])
    except DatabaseError:
        return _SMALLEST_HEAP


def _small_batches(keys: list[int], relationships: list[int]) -> Iterator[list[int]]:
    start = held = 0
    for place, count in enumerate(relationships):
        if place > start and (place - start == _NODES_AT_ONCE or held + count > _RELATIONSHIPS_AT_ONCE):
            yield keys[start:place]
            start, held = place, 0
        held += count
    yield keys[start:]
