"""The reads behind the pages. Each takes many keys, so that a snapshot is made by the same queries."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from coburst.cypher.graph import Graph, Reader
from coburst.cypher.keys import key
from coburst.cypher.network import EDGES
from coburst.cypher.page_records import Neighbourhood, Page, StreamCoverage, TermRecord
from coburst.cypher.runs import clue_weights
from coburst.cypher.statements import Statement
from coburst.threads import in_background

#: Of these a page draws about half, preferring those that are aligned.
_NEIGHBOURS = 14
_ALL_ROWS = 2**31


@dataclass(frozen=True)
class State:
    #: Each decipherment's `source`, `target`, `method`, `version`, `weights` and when it `finished`.
    runs: list[dict[str, Any]]
    #: Each changes whenever what it is named after does.
    results: int
    entities: int
    corrections: int
    has_events: bool


def read_state(graph: Reader) -> State:
    (row,) = graph.rows("browse_state", entities=key("table", "entities", "", "", ""))
    return State(
        [run | {"weights": clue_weights(run)} for run in row["runs"]],
        key([sorted(run.items()) for run in row["runs"]], row["streams"], row["events"]),
        key(row["entities"]),
        key(sorted(map(str, row["corrections"]))),
        row["events"][0] > 0,
    )


def read_page(graph: Graph, name: str, parameters: Mapping[str, Any], rows: slice) -> Page[Any]:
    limit = _ALL_ROWS if rows.stop is None else rows.stop - rows.start
    statement = Statement(name, {**parameters, "offset": rows.start, "limit": limit})
    counting = None if rows == slice(0, None) else in_background(partial(statement.count, graph))
    found, whole = statement.rows(graph), re.sub(r"(?m)^SKIP \d+ LIMIT \d+\n", "", statement.cypher)
    return Page(counting.result() if counting else len(found), found, whole)


def read_terms(graph: Reader, keys: Sequence[int], min_score: float = 0) -> list[TermRecord]:
    terms: list[TermRecord] = graph.rows("browse_terms", keys=list(keys), minScore=min_score)[0]["terms"]
    return terms


def read_neighbourhoods(graph: Reader, keys: Sequence[int]) -> list[Neighbourhood]:
    """Each burst is read once, however many have it as a neighbour."""
    edges = graph.frame("browse_edges", EDGES, keys=list(keys)).sort("weight", "second", descending=True)
    edges = edges.filter(pl.int_range(pl.len()).over("first") < _NEIGHBOURS)
    (found,) = graph.rows("browse_bursts_described", keys=list({*keys, *edges["second"]}))
    hubs: dict[int, Neighbourhood] = {}
    briefs = {}
    for number, stream, text, display, start, end, stories, event, aligned in found["bursts"]:
        briefs[number] = text, display, start, [each["text"] for each in aligned]
        hubs[number] = Neighbourhood(
            stream=stream,
            text=text,
            start=start,
            end=end,
            stories=stories,
            event=event,
            aligned=aligned,
            neighbours=[],
        )
    for first, second, weight in edges.iter_rows():
        if first in hubs and second in briefs:  # unless a load has just replaced one
            text, display, start, aligned = briefs[second]
            hubs[first]["neighbours"].append(
                {"text": text, "display": display, "start": start, "weight": weight, "aligned": aligned}
            )
    return [hubs[each] for each in keys if each in hubs]


def read_coverage(graph: Reader, stream: str) -> StreamCoverage:
    days, outlets = Counter[str](), Counter[str]()
    for day, outlet, stories in graph.rows("browse_coverage", stream=stream)[0]["counts"]:
        days[day] += stories
        outlets[outlet or ""] += stories
    del outlets[""]
    return {"days": dict(sorted(days.items())), "outlets": dict(outlets.most_common())}
