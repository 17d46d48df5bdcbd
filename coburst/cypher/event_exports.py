"""The exports `events` and `event-stories`."""

from typing import Any

import polars as pl

from coburst.cypher.entities import StoredGazetteers
from coburst.cypher.exports import last_decipherment
from coburst.cypher.graph import Reader
from coburst.cypher.runs import warn_of_outdated
from coburst.errors import InputError
from coburst.findings import SIDES

_OF_SIDE = {
    "title": pl.String,
    "stories": pl.Int64,
    "outlets": pl.Int64,
    "first_date": pl.Date,
} | dict.fromkeys(("first_time", "first_outlet", "first_story_id"), pl.String)
_COLUMNS: dict[str, dict[str, Any]] = {
    "events": {"event": pl.String, "title": pl.String, "start": pl.Date, "end": pl.Date}
    | {"stories": pl.Int64, "outlets": pl.Int64, "routine": pl.Boolean, "follows": pl.String}
    | dict.fromkeys(("entities", "entity_names"), pl.List(pl.String))
    | {f"{side}_{name}": kind for side in SIDES for name, kind in _OF_SIDE.items()},
    "event-stories": dict.fromkeys(("event", "stream", "story_id"), pl.String)
    | {"date": pl.Date}
    | dict.fromkeys(("time", "outlet", "title", "url"), pl.String)
    | {"reprint": pl.Boolean, "first": pl.Boolean, "event_title": pl.String},
}


def event_table(graph: Reader, kind: str, source: str, target: str) -> pl.DataFrame:
    """Events come largest first. Their stories come event by event, in order of date."""
    last_decipherment(graph, source, target)
    warn_of_outdated(graph, (source, target), "decipher")
    found = graph.rows(f"export_{kind.replace('-', '_')}", source=source, target=target)
    rows, columns = [row for each in found for row in each["rows"]], _COLUMNS[kind]
    if not rows and not StoredGazetteers(source, target).exist(graph):
        raise InputError(
            f"An earlier coburst deciphered these, without events: coburst decipher {source} {target}"
        )
    dates = [name for name, dtype in columns.items() if dtype == pl.Date]
    table = pl.DataFrame(rows, columns | dict.fromkeys(dates, pl.String), orient="row")
    table = table.with_columns(pl.col(dates).str.to_date("%Y-%m-%d"))
    if kind == "events":
        return table.sort("routine", -pl.col("stories"), "start", "event")
    return table.sort(
        pl.col("date").min().over("event"), "event", "date", ~pl.col("first"), "stream", "story_id"
    )
