"""Streams: listing, finding and dropping them."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from coburst.cypher.graph import Graph, Reader
from coburst.cypher.keys import key
from coburst.errors import InputError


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


def write_stream(graph: Reader, stream: Stream) -> None:
    properties: dict[str, Any] = dict(vars(stream))
    properties["lowResource"] = properties.pop("low_resource")
    graph.rows("stream_write", key=key("stream", stream.name), properties=properties)


def drop_stream(graph: Graph, name: str) -> None:
    for step in ("drop_begin", "drop_nodes", "drop_derived", "drop_end"):
        graph.rows(step, stream=name)
