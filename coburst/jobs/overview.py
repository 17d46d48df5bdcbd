"""What every page needs to know of the graph as a whole."""

from collections.abc import Collection
from typing import Any

from typing_extensions import TypedDict

from coburst.cypher.browsing import read_state
from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.runs import outdated
from coburst.cypher.streams import list_streams
from coburst.scores import BORNE_OUT, SURE


class StreamBrief(TypedDict):
    name: str
    language: str
    stories: int
    first: str | None
    last: str | None


class Overview(TypedDict):
    streams: list[StreamBrief]
    #: Each decipherment's `source`, `target`, `method`, `version`, `weights` and when it `finished`.
    runs: list[dict[str, Any]]
    #: That results are older than the stories, if they are.
    warnings: list[str]
    #: One changes with anything that a page shows, and the other only with a load or a decipherment.
    version: str
    results: str
    has_events: bool
    #: A find below the first score, or a lexicon's entry below the second story clue, is in doubt.
    doubt_below: tuple[float, float]


def overview(graph: Reader, only: Collection[str] | None = None) -> Overview:
    state, streams = read_state(graph), [each for each in list_streams(graph) if each.state != "dropping"]
    streams = [each for each in streams if only is None or each.name in only]
    return {
        "streams": [
            {
                "name": each.name,
                "language": each.language,
                "stories": each.stories,
                "first": str(each.first) if each.first else None,
                "last": str(each.last) if each.last else None,
            }
            for each in streams
        ],
        "runs": state.runs,
        "warnings": outdated(graph, [each.name for each in streams], "decipher"),
        "version": str(key(state.results, state.entities, state.corrections)),
        "results": str(state.results),
        "has_events": state.has_events,
        "doubt_below": (SURE, BORNE_OUT),
    }
